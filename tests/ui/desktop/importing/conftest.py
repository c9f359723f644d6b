import pytest

from scorekeeper.files.importing import Source
from tests.ui.desktop.importing.looking import settled
from ui.desktop.importing.dialog import ImportDialog


@pytest.fixture
def previewed(context, tmp_path):
    def preview(*contents, encoding="utf-8"):
        paths = [tmp_path / f"sheet{at}.csv" if isinstance(one, str) else one for at, one in enumerate(contents)]
        for path, content in zip(paths, contents, strict=True):
            if isinstance(content, str):
                path.write_text(content, encoding=encoding)
        dialog = ImportDialog(context, [Source(path) for path in paths])
        dialog.resize(1320, 660)
        dialog.show()
        return settled(dialog)

    return preview
