import pytest
from spaces import PLANE, SPACE


@pytest.fixture(params=[PLANE, SPACE], ids=["2D", "3D"])
def space(request):
    return request.param
