"""How a series stands."""

from engine.api import Message, Messages, message


class Standing(Messages, prefix="confrontation.series"):
    leads: Message[str, int, int] = message("{army} leads the series, {high} to {low}.")
    level: Message[int, int] = message("The series is level, {high} to {low}.")
    wins: Message[str, int, int] = message("{army} wins the series, {high} to {low}.")
    drawn: Message[int, int] = message("The series is drawn, {high} to {low}.")
    too_short: Message[int] = message(
        "This series has had {count} battles already. Make it longer, or start a new one."
    )
