"""The look of a page. Qt reads Markdown into plain black type with no spacing, and no style sheet reaches it."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QFont,
    QFontDatabase,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)

from tiltyard.ui.help.document import Document, Run
from tiltyard.ui.theme import colors

_TEXT_PIXELS, _SMALL_PIXELS = 14, 12
_WIDE = 5  # columns, from which a table is set small so that it fits
_HEADINGS = {1: (26, 0), 2: (18, 22), 3: (15, 16)}  # by level: its size, and the space above it
_PICTURE = Document.ResourceType.ImageResource.value
_Property = QTextFormat.Property


def typeset(document: Document) -> None:
    """In the present theme's colors."""
    whole = QTextCursor(document)
    whole.beginEditBlock()
    for block in document.blocks():
        _space(block)
    for run in document.runs():
        _span(document, run.position, run.length).setCharFormat(_look(document, run))
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _rule(frame)
    whole.endEditBlock()


def fit_pictures(document: Document, width: int, scale: float) -> None:
    """Qt would shrink them by dropping pixels. `scale` is the screen's."""
    for position, look in document.pictures().items():
        picture = document.loadResource(_PICTURE, look.name())
        if not picture.isNull():
            look.setWidth(min(width, picture.width()))
            look.setHeight(look.width() * picture.height() / picture.width())
            fitted = picture.scaledToWidth(round(look.width() * scale), Qt.TransformationMode.SmoothTransformation)
            document.addResource(_PICTURE, QUrl(look.name()), fitted)
            _span(document, position, 1).setCharFormat(look)


def _span(document: Document, start: int, length: int) -> QTextCursor:
    cursor = QTextCursor(document)
    cursor.setPosition(start)
    cursor.setPosition(start + length, QTextCursor.MoveMode.KeepAnchor)
    return cursor


def _is_code(block: QTextBlock) -> bool:
    return block.isValid() and block.blockFormat().hasProperty(_Property.BlockCodeLanguage)


def _is_wide(block: QTextBlock) -> bool:
    table = QTextCursor(block).currentTable()
    return table is not None and table.columns() >= _WIDE


def _space(block: QTextBlock) -> None:
    cursor, look = QTextCursor(block), block.blockFormat()
    if level := look.headingLevel():
        above, below = _HEADINGS[min(level, 3)][1], 6
    elif _is_code(block):
        above, below = 8 * (not _is_code(block.previous())), 8 * (not _is_code(block.next()))
        look.setBackground(colors().sunken)
        look.setNonBreakableLines(False)
        look.setTextIndent(10)
    else:
        above = below = 0 if cursor.currentTable() else 3 if block.textList() else 8
    look.setTopMargin(above)
    look.setBottomMargin(below)
    spacing = 0 if _is_code(block) or cursor.currentTable() else 3
    look.setLineHeight(spacing, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
    cursor.setBlockFormat(look)


def _look(document: Document, run: Run) -> QTextCharFormat:
    look, block, ink = run.look, document.findBlock(run.position), colors()
    level = block.blockFormat().headingLevel()
    size = _HEADINGS[min(level, 3)][0] if level else _SMALL_PIXELS if _is_wide(block) else _TEXT_PIXELS
    if look.fontFixedPitch() or _is_code(block):
        look.setFontFamilies([QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family(), "monospace"])
        size = size if level else _SMALL_PIXELS
        if not level:
            look.setBackground(ink.sunken)
    if level:
        look.setFontWeight(QFont.Weight.DemiBold)
    if look.isAnchor() or level == 2:
        look.setForeground(ink.accent)
        look.setFontUnderline(look.isAnchor())
    look.clearProperty(_Property.FontSizeAdjustment)
    look.clearProperty(_Property.FontPointSize)
    look.setProperty(_Property.FontPixelSize, size)
    return look


def _rule(table: QTextTable) -> None:
    look, ink = table.format(), colors()
    look.setBorder(0)
    look.setBorderCollapse(True)
    look.setCellSpacing(0)
    look.setCellPadding(4 if table.columns() >= _WIDE else 6)
    look.setTopMargin(6)
    look.setBottomMargin(10)
    look.setWidth(QTextLength(QTextLength.Type.PercentageLength, 99.5))  # any more, and rounding brings a scroll bar
    if table.columns() == 2:  # so that a page's tables line up
        look.setColumnWidthConstraints([QTextLength(QTextLength.Type.PercentageLength, each) for each in (30, 70)])
    table.setFormat(look)
    for row in range(table.rows()):
        for column in range(table.columns()):
            cell = table.cellAt(row, column)
            edge = cell.format().toTableCellFormat()
            edge.setBottomBorder(1)
            edge.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            edge.setBottomBorderBrush(ink.border)
            if not row:
                edge.setBackground(ink.sunken)
            cell.setFormat(edge)
