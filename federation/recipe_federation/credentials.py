"""The coordinator's TLS certificates and the sites' keys."""

import ipaddress
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from recipe_adapters.errors import ConfigError
from recipe_adapters.output_files import draft_of

VALIDITY = timedelta(days=5 * 365)


def make_certificates(folder: Path, host: str) -> None:
    """Write ca.crt, server.crt and server.key. The authority's key is dropped, so it can sign nothing else."""
    address = _address(host)
    authority_key, server_key = ec.generate_private_key(ec.SECP384R1()), ec.generate_private_key(ec.SECP384R1())
    issuer = "siterecipe authority"

    def certificate(name: str, key: ec.EllipticCurvePrivateKey) -> x509.CertificateBuilder:
        signs = key is authority_key
        usage = x509.KeyUsage(
            digital_signature=True,
            content_commitment=False,
            key_encipherment=False,
            data_encipherment=False,
            key_agreement=False,
            key_cert_sign=signs,
            crl_sign=signs,
            encipher_only=False,
            decipher_only=False,
        )
        return (
            x509.CertificateBuilder()
            .subject_name(x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, name)]))
            .issuer_name(x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, issuer)]))
            .public_key(key.public_key())
            .serial_number(x509.random_serial_number())
            .not_valid_before(datetime.now(UTC) - timedelta(days=1))
            .not_valid_after(datetime.now(UTC) + VALIDITY)
            .add_extension(x509.BasicConstraints(ca=signs, path_length=0 if signs else None), critical=True)
            .add_extension(usage, critical=True)
            .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
            .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(authority_key.public_key()), False)
        )

    server = (
        certificate("siterecipe coordinator", server_key)
        .add_extension(x509.SubjectAlternativeName([address]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
    )
    secret = server_key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    _write(folder / "server.key", secret, private=True)
    for name, unsigned in {"ca.crt": certificate(issuer, authority_key), "server.crt": server}.items():
        _write(folder / name, unsigned.sign(authority_key, hashes.SHA384()).public_bytes(Encoding.PEM))


def make_site_key(private: Path, public: Path) -> None:
    """Write a key pair. A private key that exists is kept, and only its public half is written again."""
    if private.resolve() == public.resolve():
        raise ConfigError(f"{private}: the private and the public key need a file each.")
    if not private.exists():
        key = ec.generate_private_key(ec.SECP384R1())
        _write(private, key.private_bytes(Encoding.PEM, PrivateFormat.OpenSSH, NoEncryption()), private=True)
    _write(public, _openssh(read_private_key(private).public_key()) + b"\n")


def read_private_key(path: Path) -> ec.EllipticCurvePrivateKey:
    try:
        key = serialization.load_ssh_private_key(_read(path), password=None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        raise ConfigError(f"{path} is not an OpenSSH private key without a passphrase.") from None
    if not (isinstance(key, ec.EllipticCurvePrivateKey) and isinstance(key.curve, ec.SECP384R1)):
        raise _wrong_kind(path)
    return key


def read_public_key(path: Path) -> bytes:
    """The key in OpenSSH form, without its comment."""
    content = _read(path)
    if b"PRIVATE KEY" in content:
        raise ConfigError(f"{path} is a private key, which must never leave its site. Give the public half.")
    try:
        key = serialization.load_ssh_public_key(content)
    except (ValueError, UnsupportedAlgorithm):
        raise ConfigError(f"{path} is not an OpenSSH public key: one line that starts with ecdsa-sha2.") from None
    if not (isinstance(key, ec.EllipticCurvePublicKey) and isinstance(key.curve, ec.SECP384R1)):
        raise _wrong_kind(path)
    return _openssh(key)


def read_authority(path: Path) -> bytes:
    """The certificates that a site trusts, as PEM."""
    try:
        return b"".join(each.public_bytes(Encoding.PEM) for each in x509.load_pem_x509_certificates(_read(path)))
    except ValueError:
        raise ConfigError(f"{path} is not a certificate. Give the coordinator's ca.crt.") from None


def _address(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        if not re.fullmatch(r"[A-Za-z0-9_-]+(\.[A-Za-z0-9_-]+)*", host):
            raise ConfigError("The host must be a DNS name or an IP address, without https:// or a port.") from None
        return x509.DNSName(host)


def _wrong_kind(path: Path) -> ConfigError:
    return ConfigError(f"{path} holds another kind of key. A site's key must be ECDSA P-384.")


def _openssh(key: ec.EllipticCurvePublicKey) -> bytes:
    return key.public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH)


def _read(path: Path) -> bytes:
    try:
        return path.read_text(encoding="utf-8-sig", errors="replace").strip().encode() + b"\n"
    except OSError as error:
        raise ConfigError(f"{path} cannot be read: {error.strerror}.") from None


def _write(path: Path, content: bytes, *, private: bool = False) -> None:
    mode = 0o600 if private else 0o644
    if private and path.exists():
        raise ConfigError(f"{path} already exists, and a private key is never overwritten.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft_of(path, mode) as draft:
            draft.write_bytes(content)
    except OSError as error:
        raise ConfigError(f"{path} cannot be written: {error.strerror}.") from None
