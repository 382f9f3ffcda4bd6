import pytest

from sheetpair.formats.readers import read_event_file


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (path := tmp_path / "table.txt").write_bytes(text.encode(encoding))
        return read_event_file(path)

    return load
