from app.hosting import build


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    result = build(tmp_path)
    assert result.returncode == 1
    assert "already has other files" in result.stderr
    assert (tmp_path / "index.html").read_text() == "mine"

    result = build(tmp_path / "index.html")
    assert result.returncode == 1
    assert "Name another folder" in result.stderr
