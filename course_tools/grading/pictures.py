"""A notebook's pictures as data: addresses, which a page can hold and which run no script."""

import base64
import io
import re
from typing import Any
from urllib.parse import unquote

from PIL import Image, ImageOps

FORMATS = ["PNG", "JPEG", "GIF", "WEBP"]
SMALL = 150_000  # bytes. A larger picture is shrunk, since a page may hold one from each student.
SVG_LENGTH = 500_000
PIXELS = 60_000_000
IMAGE = re.compile(
    r"!\[(?P<alt>[^\[\]]*)\]\((?P<link>[^()\s]++)[^()]{0,300}\)"
    r"""|<img\s[^<>]*?src=["'](?P<src>[^"'<>]+)["'][^<>]*>"""
)


def address(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def from_base64(text: str) -> str:
    """Empty if it is not a picture that can be shown."""
    try:
        data = base64.b64decode(text)
        if data.lstrip().startswith(b"<"):
            return address("image/svg+xml", data) if len(data) <= SVG_LENGTH else ""
        with Image.open(io.BytesIO(data), formats=FORMATS) as image:
            if image.width * image.height > PIXELS:
                return ""
            if len(data) <= SMALL:
                return address(Image.MIME[image.format or ""], data)
            image.thumbnail((1200, 1200))
            ImageOps.exif_transpose(image, in_place=True)
            shrunk, ground = io.BytesIO(), Image.new("RGBA", image.size, "white")
            on_white = Image.alpha_composite(ground, image.convert("RGBA")).convert("RGB")
            on_white.save(shrunk, "JPEG")
            return address("image/jpeg", shrunk.getvalue())
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return ""


def from_bundle(bundle: dict[str, Any]) -> str | None:
    """The picture in an output or an attachment. None if it has none."""
    for kind, content in bundle.items():
        if kind.startswith("image/"):
            text = "".join(content)
            is_markup = text.lstrip().startswith("<")
            return from_base64(base64.b64encode(text.encode()).decode() if is_markup else text)
    return None


def lift_from(text: str, attachments: dict[str, Any]) -> tuple[str, list[list[str]]]:
    """Markdown without its pictures, and [address, alt text] for each. Others are named in it."""
    found = []

    def lift(image: re.Match[str]) -> str:
        source = unquote(image["link"] or image["src"])
        tag_alt = re.search(r"""alt=(["'])(.*?)\1""", image[0])
        alt = image["alt"] or (tag_alt[2] if tag_alt else "")
        if source.startswith("data:"):
            picture = from_base64(source.partition(",")[2])
        else:
            picture = from_bundle(attachments.get(source.removeprefix("attachment:"), {})) or ""
        if not picture:
            return f"(A picture that cannot be shown here: {source[:100]})"
        found.append([picture, alt or "A picture"])
        return ""

    return IMAGE.sub(lift, text).strip(), found
