from importlib import metadata

import talux


def test_the_module_and_the_distribution_have_one_version():
    assert talux.__version__ == metadata.version("talux")
