"""Throwaway certificates, and TLS contexts that trust exactly one peer."""

from __future__ import annotations

import datetime
import os
import ssl
from dataclasses import dataclass, field

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

#: The name that both sides of the plugin protocol expect in a certificate.
HOSTNAME = "localhost"


@dataclass(frozen=True, slots=True)
class Identity:
    """A self-signed certificate and its key, both PEM, which last as long as one connection."""

    certificate: str
    key: str = field(repr=False)

    @classmethod
    def generate(cls) -> Identity:
        key = ec.generate_private_key(ec.SECP256R1())
        name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, HOSTNAME)])
        now = datetime.datetime.now(datetime.timezone.utc)
        usages = [ExtendedKeyUsageOID.CLIENT_AUTH, ExtendedKeyUsageOID.SERVER_AUTH]
        certificate = (
            x509.CertificateBuilder()
            .subject_name(name)
            .issuer_name(name)
            .public_key(key.public_key())
            .serial_number(x509.random_serial_number())
            .not_valid_before(now - datetime.timedelta(hours=1))
            .not_valid_after(now + datetime.timedelta(days=365))
            .add_extension(x509.SubjectAlternativeName([x509.DNSName(HOSTNAME)]), critical=False)
            .add_extension(x509.ExtendedKeyUsage(usages), critical=False)
            .sign(key, hashes.SHA256())
        )
        pem = serialization.Encoding.PEM
        private = key.private_bytes(
            pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        return cls(certificate.public_bytes(pem).decode(), private.decode())

    @property
    def der(self) -> bytes:
        return ssl.PEM_cert_to_DER_cert(self.certificate)

    def context(self, peer: str | bytes, folder: str, *, server: bool) -> ssl.SSLContext:
        """A context that presents this identity, and accepts only the holder of `peer`.

        `peer` is PEM text or DER bytes; `ssl.SSLError` is raised if it is no certificate. `ssl`
        loads keys only from files, so the key passes through `folder`, which must be private.
        """
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER if server else ssl.PROTOCOL_TLS_CLIENT)
        context.minimum_version = ssl.TLSVersion.TLSv1_2
        context.verify_mode = ssl.CERT_REQUIRED
        context.set_alpn_protocols(["h2"])
        context.load_verify_locations(cadata=peer)
        path = os.path.join(folder, "identity.pem")
        with open(path, "x", encoding="ascii") as file:
            file.write(self.key + self.certificate)
        try:
            context.load_cert_chain(path)
        finally:
            os.unlink(path)
        return context
