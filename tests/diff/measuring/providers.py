"""Starts Terraform's AWS, Google and Azure providers so that they need no cloud.

Each gets made-up credentials, and every address that it knows leads to a stub on loopback.
"""

import base64
import json
import ssl
import tempfile
import threading
from contextlib import contextmanager
from datetime import datetime, timedelta, timezone
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa

UUID = "00000000-0000-0000-0000-000000000001"


class _Stub(BaseHTTPRequestHandler):
    """Answers Azure's login, and three questions that plans ask. Its refusals are not retried."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        here = f"https://localhost:{self.server.server_port}"
        status, body = 400, {"error": {"code": 400, "message": "there is no cloud here"}}
        if self.path.startswith("/metadata/endpoints"):
            login = {"loginEndpoint": here, "audiences": [here], "tenant": "common"}
            body = {"name": "Stub", "resourceManager": here, "microsoftGraphResourceId": here}
            body["authentication"] = login | {"identityProvider": "AAD"}
            body["suffixes"] = {"storage": "localhost", "keyVaultDns": "localhost"}
            status = 200
        elif self.path.endswith("/oauth2/v2.0/token"):
            claims = json.dumps({"oid": UUID, "tid": UUID, "appid": UUID}).encode()
            token = f"e30.{base64.urlsafe_b64encode(claims).decode().rstrip('=')}.e30"
            status, body = 200, {"access_token": token, "token_type": "Bearer", "expires_in": 86400}
        elif self.headers.get("X-Amz-Target", "").endswith(".DescribeTable"):
            status, body = 200, {"Table": {"TableStatus": "ACTIVE"}}
        elif self.headers.get("X-Amz-Target", "").endswith(".ValidateStateMachineDefinition"):
            status, body = 200, {"result": "OK", "diagnostics": []}
        elif "/serverFarms/" in self.path:
            status, body = 200, {"sku": {"name": "P1v3", "tier": "PremiumV3"}, "properties": {}}
        data = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_HEAD = do_POST = do_PUT = do_CONNECT = answer

    def log_message(self, *_):
        pass


@contextmanager
def _serving(context=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Stub) as server:
        if context:
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server.server_port
        server.shutdown()


def _certificate(key):
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "localhost")])
    now = datetime.now(timezone.utc)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(1))
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False)
    return builder.sign(key, hashes.SHA256()).public_bytes(serialization.Encoding.PEM).decode()


@contextmanager
def no_cloud():
    """Gives the environment for a provider's process, and each provider's settings by name."""
    key = rsa.generate_private_key(65537, 2048)
    forms = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    private = key.private_bytes(*forms, serialization.NoEncryption()).decode()
    with tempfile.TemporaryDirectory() as home:
        pem = Path(home, "stub.pem")
        pem.write_text(_certificate(key) + private)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(pem)
        with _serving() as port, _serving(context) as secure_port:
            stub = f"http://127.0.0.1:{port}"
            environment = {
                "HOME": home,
                "SSL_CERT_FILE": str(pem),
                **dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"), stub),
                **dict.fromkeys(("NO_PROXY", "no_proxy"), "127.0.0.1,localhost"),
                "AWS_ENDPOINT_URL": stub,
                "AWS_EC2_METADATA_DISABLED": "true",
                "GCE_METADATA_HOST": f"127.0.0.1:{port}",
                "ARM_PROVIDER_ENHANCED_VALIDATION": "false",
                "CHECKPOINT_DISABLE": "1",
                "GOGC": "400",
                "TF_LOG_SDK": "off",
                "TF_LOG_PROVIDER": "off",
            }
            yield environment, _settings(stub, secure_port, private)


def _settings(stub, secure_port, private_key):
    account = {
        "type": "service_account",
        "private_key": private_key,
        "client_email": "nobody@localhost",
        "token_uri": stub,
        "universe_domain": "localhost",
    }
    return {
        "aws": {
            "region": "us-east-1",
            "access_key": "none",
            "secret_key": "none",
            "max_retries": 1,
            "skip_credentials_validation": True,
            "skip_metadata_api_check": "true",
            "skip_region_validation": True,
            "skip_requesting_account_id": True,
        },
        "google": {
            "project": "project",
            "region": "us-central1",
            "zone": "us-central1-a",
            "credentials": json.dumps(account),
            "universe_domain": "localhost",
            "compute_custom_endpoint": f"{stub}/compute/v1/",
        },
        "azurerm": {
            "features": [{}],
            "metadata_host": f"localhost:{secure_port}",
            **dict.fromkeys(("subscription_id", "tenant_id", "client_id"), UUID),
            "client_secret": "none",
            "resource_provider_registrations": "none",
            **dict.fromkeys(("use_cli", "use_msi", "use_oidc"), False),
        },
    }
