"""The server. Private: Fraytable's public interface is its command line and HTTP routes."""

__all__: list[str] = []
