"""`play --lan`: serving a home network, with the admin kept to this machine."""

import io
import ipaddress

import ifaddr
import segno
from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse

from common.http import View, is_loopback, problem

# How the names of containers' and tunnels' adapters start. A phone can't reach those.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "vethernet")


def addresses() -> list[str]:
    """This machine's on private networks, the likeliest first."""
    found = [
        (
            adapter.nice_name.lower().startswith(_VIRTUAL),
            not each.ip.startswith("192.168."),
            each.ip,
        )
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and _is_private(each.ip)
    ]
    return [address for *_, address in sorted(found)]


def qr_code(url: str) -> str:
    """For a terminal."""
    drawn = io.StringIO()
    segno.make_qr(url).terminal(drawn, compact=True)
    return drawn.getvalue()


def keep_admin_local(get_response: View) -> View:
    """A home network has no HTTPS, so the admin's password would cross it in the clear."""
    if not settings.LAN:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/admin") and not is_loopback(request.META["REMOTE_ADDR"]):
            return problem(request, 403, "The admin opens only on the machine that runs the site.")
        response: HttpResponse = get_response(request)
        return response

    return middleware


def _is_private(text: str) -> bool:
    address = ipaddress.ip_address(text)
    return address.is_private and not (address.is_loopback or address.is_link_local)
