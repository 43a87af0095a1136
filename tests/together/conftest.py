from web.conftest import dice, server

__all__ = ["dice", "server"]
