"""The referee's own certificate. A browser gives a page the microphone only over HTTPS."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    load_pem_private_key,
)
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from threeman.storage import paths

LIFE = timedelta(days=800)  # iOS refuses more than 825
LEEWAY = timedelta(days=2)  # for a phone whose clock is wrong, and for a long evening
MOST_ADDRESSES = 16


def certificate_for(address: str) -> Path:
    """A file with the certificate and its key. It is kept, as every phone warns again about a new one."""
    path, wanted, known = paths.data() / "certificate.pem", IPv4Address(address), []
    with suppress(OSError, ValueError, x509.ExtensionNotFound):  # there is none, or it is damaged
        kept = x509.load_pem_x509_certificate(content := path.read_bytes())
        load_pem_private_key(content, password=None)
        names = kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        known = names.get_values_for_type(x509.IPAddress)
        if wanted in known and datetime.now(UTC) + LEEWAY < kept.not_valid_after_utc:
            return path
    # Earlier addresses stay in it, so that going between two houses does not make a new one each time.
    addresses = [x509.IPAddress(each) for each in dict.fromkeys([wanted, *known])][:MOST_ADDRESSES]
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "wb", opener=paths.private) as file:
        file.write(_self_signed(addresses))
    return path


def _self_signed(addresses: list[x509.IPAddress]) -> bytes:
    key, start = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - LEEWAY
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Three Man referee")])
    certificate = (
        x509.CertificateBuilder(
            name, name, key.public_key(), x509.random_serial_number(), start, start + LIFE
        )
        .add_extension(x509.SubjectAlternativeName(addresses), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    return certificate.public_bytes(Encoding.PEM) + key.private_bytes(
        Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()
    )
