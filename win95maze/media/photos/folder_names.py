"""Telling a folder's name that a person gave from one that a camera or a program did."""

import calendar
import re
from pathlib import Path

import platformdirs

_BY_A_CAMERA = re.compile(r"\d{3}[0-9A-Z_]{5}|\d{3}[A-Z_]{3,}|\d{3}(?i:apple|canon|media|gopro)")
_BY_A_PROGRAM = re.compile(
    r"""((my|saved|all|google|icloud|amazon|whatsapp|telegram|sample)\ )?
        (pictures?|pics|photos?|photographs|images?|imgs?|fotos?|documents?|downloads?)
        (\ (from|library|stream))?
    | (open\ ?)?camera(\ ?(roll|uploads?|imports?))? | dcim | dsc\w? | media | gallery | albums?
    | screen\ ?shots? | wallpapers? | backgrounds? | desktop | public | shared? | data | files
    | (new|untitled)(\ (folder|album|export))? | originals? | masters | previews | edited
    | exports? | import(s|ed)? | uploads? | jpe?gs? | png | heic | raw | te?mp | misc | unsorted
    | backups? | archive | takeout | mobilebackup | instantupload | sent | received | private
    | bluetooth | whatsapp | telegram | messenger | signal | instagram | snapchat | facebook
    | dropbox | onedrive | nextcloud | i(phone|pad) | sd\ ?card | usb(\ (drive|disk))? | no\ name
    | neuer\ ordner | nouveau\ dossier | nueva\ carpeta | новая\ папка
    | bilder | imágenes | imagens | immagini | afbeeldingen | obrazy | изображения | фото
    | ピクチャ | 画像 | 图片 | 사진""",
    re.IGNORECASE | re.VERBOSE,
)
_A_HASH = re.compile(r"(?=.*\d)[0-9a-f-]{8,}|[0-9a-f]{1,2}", re.IGNORECASE)
_MONTHS = "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
_MONTHS += "|oct(ober)?|nov(ember)?|dec(ember)?"


def is_named_by_a_person(folder: Path) -> bool:
    if _BY_A_CAMERA.fullmatch(folder.name) or _A_HASH.fullmatch(folder.name):
        return False
    if folder in (Path.home().resolve(), platformdirs.user_pictures_path().resolve()):
        return False
    # What is left once any date or number is taken out.
    months = "|".join([_MONTHS, *map(re.escape, calendar.month_name[1:]), "[年月日]+"])
    words = re.findall(r"[^\W\d_]+", folder.name)
    words = [word for word in words if not re.fullmatch(months, word, re.IGNORECASE)]
    return bool(words) and not _BY_A_PROGRAM.fullmatch(" ".join(words))
