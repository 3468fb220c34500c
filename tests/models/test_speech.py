import io
import ssl
import zipfile
from dataclasses import replace

import pytest
import trustme

from models import download, folders, speech
from models.errors import BadModel, Unreachable


def zipped(parts=speech.PARTS, top="some-model/"):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for part in parts:
            archive.writestr(top + part, part)
    return buffer.getvalue()


def unpacked(folder, parts=speech.PARTS):
    zipfile.ZipFile(io.BytesIO(zipped(parts, top=""))).extractall(folder)
    return folder


def test_the_real_model_passes_the_check(model, tmp_path):
    assert speech.locate(model, tmp_path) == model


def test_the_model_is_downloaded_once_with_progress_on_standard_error(server, tmp_path, capsys):
    archive = server.offer("model.zip", zipped(), "good")
    assert speech.installed(tmp_path) is None
    folder = speech.locate(None, tmp_path, archive)
    assert speech.locate(None, tmp_path, archive) == speech.installed(tmp_path) == folder
    assert server.asked == ["good"]
    assert list(tmp_path.iterdir()) == [folder]
    printed = capsys.readouterr()
    assert (printed.out, "100%" in printed.err) == ("", True)


@pytest.mark.parametrize("fault", ["missing", "corrupt", "cut", "stalled"])
def test_a_failed_download_installs_nothing_and_a_mirror_saves_it(server, tmp_path, monkeypatch, fault):
    if fault == "stalled":
        monkeypatch.setattr(download, "TIMEOUT_S", 0.5)
    with pytest.raises(Unreachable, match=r"^The speech model could not be downloaded .*--model\.$"):
        speech.locate(None, tmp_path, server.offer("model.zip", zipped(), fault))
    assert list(tmp_path.iterdir()) == []
    assert speech.locate(None, tmp_path, server.offer("model.zip", zipped(), fault, "good")).is_dir()


@pytest.mark.parametrize(
    ("mirror", "asked"), [("good", ["slow", "good"]), ("missing", ["slow", "missing", "slow"])]
)
def test_a_slow_address_is_left_for_a_mirror_and_waited_for_if_that_fails(
    server, tmp_path, monkeypatch, mirror, asked
):
    monkeypatch.setattr(download, "TIMEOUT_S", 0.8)
    monkeypatch.setattr(download, "MIN_BYTES_PER_S", 100 * download.CHUNK_BYTES)
    assert server.offer("file", bytes(12 * download.CHUNK_BYTES), "slow", mirror).fetch(tmp_path).is_file()
    assert server.asked == asked


def test_a_damaged_installation_is_replaced(server, tmp_path):
    unpacked(tmp_path / speech.NAME, speech.PARTS[:2])
    assert speech.installed(tmp_path) is None
    assert speech.locate(None, tmp_path, server.offer("m.zip", zipped(), "good")) == tmp_path / speech.NAME
    assert speech.installed(tmp_path)


def test_a_cache_that_cannot_be_written_is_named(server, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Unreachable, match="cannot write to"):
        speech.locate(None, tmp_path / "file" / "cache", server.offer("model.zip", zipped(), "good"))


def test_the_folder_above_a_model_will_do(tmp_path):
    folder = unpacked(tmp_path / "downloads" / "model")
    assert speech.locate(folder.parent, tmp_path / "cache") == folder


@pytest.mark.parametrize("top", ["", "some-model/"])
def test_a_zip_is_unpacked_once(tmp_path, top):
    given = tmp_path / "model.zip"
    given.write_bytes(zipped(top=top))
    folder = speech.locate(given, tmp_path / "cache")
    (folder / "mark").touch()
    assert (speech.locate(given, tmp_path / "cache") / "mark").exists()


def test_the_makers_zip_fetched_by_hand_counts_as_the_download(server, tmp_path):
    given = tmp_path / "model.zip"
    given.write_bytes(zipped())
    archive = server.offer("model.zip", given.read_bytes())
    assert speech.locate(given, tmp_path, archive) == speech.installed(tmp_path)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.mkdir(), "has no am/final.mdl"),
        (lambda path: path.write_text("hello"), "nor a readable zip"),
        (lambda path: path.write_bytes(zipped(["notes.txt"])), "has no am/final.mdl"),
        (lambda path: unpacked(path, speech.PARTS[:-1]), "has no graph/HCLr.fst"),
        (lambda path: unpacked(path, [*speech.PARTS[:3], speech.STATIC_GRAPH]), "large model"),
        (lambda path: [unpacked(path / name) for name in "ab"], "holds 2 speech models"),
    ],
)
def test_a_wrong_model_is_refused_with_the_cause(tmp_path, make, cause):
    make(tmp_path / "given")
    with pytest.raises(BadModel, match=cause):
        speech.locate(tmp_path / "given", tmp_path / "cache")


@pytest.mark.parametrize("listed", [True, False], ids=["with its sizes", "from 0.1.0"])
def test_a_cached_model_that_was_cut_short_is_fetched_again(server, tmp_path, listed):
    archive = server.offer("model.zip", zipped(), "good")
    folder = speech.locate(None, tmp_path, archive)
    (folder / "graph/HCLr.fst").write_text("gr")
    if not listed:
        (folder / folders.SIZES).unlink()
    assert (speech.locate(None, tmp_path, archive) / "graph/HCLr.fst").read_text() == "graph/HCLr.fst"
    assert server.asked == ["good", "good"]


def test_the_usual_sizes_are_those_of_the_real_model(model):
    assert {name: (model / name).stat().st_size for name in speech.USUAL_SIZES} == speech.USUAL_SIZES


@pytest.mark.parametrize(
    ("scheme", "proxy", "cause"),
    [
        ("http", "http", "the proxy wants a user name and password"),
        ("https", "http", "the proxy wants a user name and password"),
        ("https", "socks5", "no connection through the SOCKS proxy"),
    ],
)
def test_trouble_with_a_proxy_is_named(server, tmp_path, monkeypatch, scheme, proxy, cause):
    archive, address = server.offer("model.zip", b""), f"127.0.0.1:{server.server_port}"
    monkeypatch.setattr(download, "TIMEOUT_S", 5 if proxy == "http" else 0.2)
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv(f"{scheme}_proxy", f"{proxy}://sam:secret@{address}")
    with pytest.raises(Unreachable, match=cause) as raised:
        speech.locate(None, tmp_path, replace(archive, urls=(f"{scheme}://{address}/proxy/model.zip",)))
    assert "secret" not in str(raised.value)


def test_a_bad_certificate_is_named(server, tmp_path):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    archive = server.offer("model.zip", zipped(), "good")
    with pytest.raises(Unreachable, match="certificate is not trusted"):
        speech.locate(None, tmp_path, replace(archive, urls=(archive.urls[0].replace("http", "https"),)))
