import tomllib

from packaging.requirements import Requirement

from installer.versions import at_lower_bounds
from tests.support import ROOT


def test_every_dependency_is_pinned_to_the_lowest_version_it_allows():
    assert at_lower_bounds(["a>=1.2,<2", "b>=3; os_name == 'nt'"]) == ["a==1.2", "b==3; os_name == 'nt'"]
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    for line, pinned in zip(listed, at_lower_bounds(listed), strict=True):
        [pin] = Requirement(pinned).specifier
        assert pin.operator == "==" and pin.version in Requirement(line).specifier
