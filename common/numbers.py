"""Numbers as the site writes them."""

from decimal import Decimal


def number(amount: Decimal | float) -> int | float:
    """Chips for JSON, CSV or a page. They have one decimal place at most, so a float will do."""
    return int(amount) if amount == int(amount) else float(amount)


def signed(amount: Decimal | float, places: int | None = None) -> str:
    """With a plus or a true minus sign, unless it rounds to zero."""
    size = (str(number(amount)) if places is None else f"{amount:.{places}f}").lstrip("-")
    return ("" if float(size) == 0 else "+" if amount > 0 else "−") + size
