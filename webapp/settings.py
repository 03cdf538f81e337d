"""How this server was started."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    database_url: str
    host: str = "127.0.0.1"
    public_url: str = ""
    # Per key or browser, and per address. Far above any real play, so that scripts rarely meet them.
    command_rate: str = "6000/minute"
    table_rate: str = "600/minute"
    request_rate: str = "60000/minute"
    # Addresses or networks whose X-Forwarded headers are believed, as well as this computer's.
    trusted_proxies: tuple[str, ...] = ()
    # Hosts that alerts may reach although they are private or plain HTTP.
    alert_hosts: tuple[str, ...] = ()
