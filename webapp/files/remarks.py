"""What the preview of an imported roster says about it. A preview is stored, so these are named messages."""

from engine.core.messages import Message, Messages, Words, message, plural


class Remarks(Messages, prefix="import"):
    row: Message[int] = message("Row {row}")
    row_of_sheet: Message[str, int] = message("Sheet “{sheet}”, row {row}")
    quoted: Message[str] = message("“{text}”")
    sheet_left_out: Message[str] = message("The sheet “{sheet}” is not a roster, and is left out.")
    columns_left_out: Message[Words] = message("Columns that the game does not have are left out: {headings}.")
    total_left_out: Message[Words] = message("{row} is a total, and is left out.")
    label_left_out: Message[Words] = message("{row} is only a label, and is left out.")
    renamed: Message[Words, str] = message("{row} has the name of an earlier row, so it is called “{name}”.")
    out_of_line: Message[Words] = message("{row} does not line up with the headings, so check it.")
    more_out_of_line: Message[int] = plural("Nor does {n} more.", "Nor do {n} more.")
    about_one: Message[str, Words] = message("{name}: {remark}")
    about_several: Message[str, int, Words] = message("{name} and {others} more: {remark}")
    more: Message[int] = plural("There is {n} more remark like these.", "There are {n} more remarks like these.")
