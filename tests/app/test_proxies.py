"""The manual's unit behind its Caddy and nginx blocks, on loopback with a local certificate."""

import json
import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import pytest
from app.hosting import ROOT
from app.playing import install
from page.conftest import give_up, launch_options
from page.pages import button, said
from web.serving import PATIENCE, Process, bearer, eventually

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The manual's machine has Linux.")

# Around each block: what keeps the program in a scratch folder, on loopback, and asking nobody.
CADDY = """{
    admin off
    auto_https off
    default_bind 127.0.0.1
    ocsp_stapling off
    skip_install_trust
}
BLOCK"""
NGINX = """daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path other; uwsgi_temp_path other; scgi_temp_path other;
    BLOCK
}"""


def block(language, changes):
    """The manual's block, with each of these parts changed."""
    manual = (ROOT / "docs/hosting.md").read_text("utf-8")
    (text,) = re.findall(rf"^```{language}\n(.*?)^```", manual, re.M | re.S)
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


def program(name):
    places = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"], "/usr/sbin"])
    return shutil.which(name, path=places) or give_up(f"No {name}. Install Debian's.")


def caddy(folder, port, behind):
    site = f"localhost:{port} {{\n    tls {folder}/site.pem {folder}/site.key"
    text = block("caddy", {":8000": f":{behind}", "pig.example.org {": site})
    (folder / "Caddyfile").write_text(CADDY.replace("BLOCK", text))
    return [program("caddy"), "run", "--config", folder / "Caddyfile"]


def nginx(folder, port, behind):
    changes = {":8000": f":{behind}", "listen 443": f"listen 127.0.0.1:{port}"}
    changes |= {"/etc/ssl/pig.example.org": folder / "site", "pig.example.org": "localhost"}
    (folder / "nginx.conf").write_text(NGINX.replace("BLOCK", block("nginx", changes)))
    return [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]


@contextmanager
def running(command, folder, port):
    def listening():
        assert process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command, env={"HOME": str(folder)}) as process:
        try:
            eventually(listening)
            yield
        finally:
            process.kill()


@pytest.fixture(params=[caddy, nginx])
def url(request, built_app, tmp_path):
    certify = "req -x509 -newkey rsa:2048 -nodes -keyout site.key -out site.pem -subj /CN=localhost"
    command = [program("openssl"), *certify.split(), "-addext", "subjectAltName=DNS:localhost"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    with ExitStack() as stack:
        # Bound but not listening, it keeps the port for the proxy alone.
        held = stack.enter_context(socket.socket())
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        held.bind(("127.0.0.1", 0))
        port = held.getsockname()[1]
        changes = {"/opt/pigpig/dist/app": shlex.quote(str(built_app)), "--port 8000": ""}
        unit = block("ini", changes | {"pig.example.org": f"localhost:{port}"})
        server = Process(*shlex.split(re.search("ExecStart=.*/pigpig serve (.*)", unit)[1]))
        stack.callback(server.stop)
        stack.enter_context(running(request.param(tmp_path, port, server.port), tmp_path, port))
        yield f"https://localhost:{port}"


def test_the_manuals_proxy_carries_everything(url, browser, tmp_path):
    trusting = ssl.create_default_context(cafile=tmp_path / "site.pem")
    options = launch_options(browser.browser_type)
    options["args"].append("--ignore-certificate-errors")  # A context's own would miss the worker.
    with (
        browser.browser_type.launch(**options) as chromium,
        httpx.Client(base_url=url, verify=trusting, timeout=PATIENCE, trust_env=False) as http,
    ):
        page, frames = chromium.new_page(reduced_motion="reduce"), []
        page.set_default_timeout(1000 * PATIENCE)
        page.on("websocket", lambda feed: feed.on("framereceived", lambda it: frames.append(it)))
        page.goto(f"{url}/#host")
        page.get_by_label("Your name").fill("Ann")
        button(page, "Make the room").click()
        link = page.locator(".link").text_content()
        assert re.fullmatch(f"{url}/#[A-Z]{{4}}", link)
        eventually(lambda: page.evaluate("0") or frames)
        http.post(f"/api/rooms/{link[-4:]}/seats", json={"name": "Ben"}).raise_for_status()
        said(page, "Ben joined.")
        assert any('"Ben"' in frame for frame in frames)

        (cookie,) = page.context.cookies()
        assert (cookie["secure"], cookie["httpOnly"]) == (True, True)

        http.post("/page/players", json={"name": "Cy", "pig": 3}, headers=bearer("one"))
        text = http.get("/page/backup", headers=bearer("one")).json()["text"] + " " * 5_000_000
        added = http.post("/page/backup", json={"text": text}, headers=bearer("another"))
        assert added.raise_for_status().json()["player"] == "Cy"

        install(page)
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert (manifest["errors"], json.loads(manifest["data"])["display"]) == ([], "standalone")
