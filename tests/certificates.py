"""A certificate for 127.0.0.1 that is its own authority."""

import subprocess

from tests.conftest import installed


def self_signed(folder):
    """The files of the certificate and of its key."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    subprocess.run(
        [
            *(installed("openssl"), "req", "-x509", "-nodes", "-subj", "/CN=onuw"),
            *("-newkey", "rsa:2048", "-addext", "subjectAltName=IP:127.0.0.1"),
            *("-out", certificate, "-keyout", key),
        ],
        check=True,
        capture_output=True,
    )
    return certificate, key
