import subprocess


def self_signed(path):
    """Write a key and a certificate for localhost, in one file."""
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout - -out -"
    command = [*make.split(), "-addext", "subjectAltName=DNS:localhost"]
    path.write_bytes(subprocess.run(command, capture_output=True, check=True).stdout)
    return path
