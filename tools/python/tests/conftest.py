import signal

import pytest
from spaces import PLANE, SPACE


@pytest.fixture(params=[PLANE, SPACE], ids=["2D", "3D"])
def space(request):
    return request.param


@pytest.fixture
def ctrl_c():
    """Lets SIGINT interrupt the test. A shell that runs the tests in the background has told them to ignore it."""
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, handler)
