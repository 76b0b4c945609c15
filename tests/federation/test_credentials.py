import pytest

pytest.importorskip("cryptography")

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from recipe_adapters.errors import ConfigError
from recipe_federation.credentials import make_certificates, make_site_key, read_authority, read_public_key


@pytest.fixture
def pair(tmp_path):
    make_site_key(tmp_path / "site.key", tmp_path / "site.pub")
    return tmp_path / "site.key", tmp_path / "site.pub"


def test_server_key_is_private_and_never_overwritten(tmp_path):
    make_certificates(tmp_path, "coordinator.example")
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert set(before) == {"ca.crt", "server.crt", "server.key"}
    assert (tmp_path / "server.key").stat().st_mode & 0o777 == 0o600
    with pytest.raises(ConfigError, match="never overwritten"):
        make_certificates(tmp_path, "::1")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("host", ["", "https://coordinator.example", "coordinator.example:9092", "two words"])
def test_host_is_a_bare_name(tmp_path, host):
    with pytest.raises(ConfigError, match="DNS name or an IP"):
        make_certificates(tmp_path, host)


def test_site_key_is_private_and_kept(pair):
    private, public = pair
    before = private.read_bytes(), public.read_bytes()
    public.unlink()
    make_site_key(private, public)
    assert (private.read_bytes(), public.read_bytes()) == before
    assert private.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("form", [b"\xef\xbb\xbf%b\r\n", b"\n %b h\xf4pital nord\n\n"])
def test_public_key_survives_mail(pair, form):
    key = read_public_key(pair[1])
    pair[1].write_bytes(form % key)
    assert read_public_key(pair[1]) == key


def test_wrong_files_are_named_and_not_quoted(pair):
    private, public = pair
    other = ec.generate_private_key(ec.SECP256R1()).public_key().public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH)
    for content, cause in [(private.read_bytes(), "private key"), (other, "P-384"), (b"Zanzibar x", "not an OpenSSH")]:
        public.write_bytes(content)
        with pytest.raises(ConfigError, match=cause) as error:
            read_public_key(public)
        assert content[:8].decode() not in str(error.value)
    with pytest.raises(ConfigError, match="not a certificate"):
        read_authority(public)
    with pytest.raises(ConfigError, match="cannot be read"):
        read_public_key(public.with_name("absent"))
