"""Credits that no file on the building system states. Licences go by their SPDX identifiers."""

from typing import NamedTuple


class Credit(NamedTuple):
    name: str
    licence: str
    holder: str


_ZLIB = Credit("zlib", "Zlib", "Copyright Jean-loup Gailly and Mark Adler")
_EXPAT = Credit("Expat", "MIT", "Copyright Thai Open Source Software Center Ltd, Clark Cooper and others")
_MPDECIMAL = Credit("mpdecimal", "BSD-2-Clause", "Copyright Stefan Krah")
_UNICODE = Credit("Unicode's data", "Unicode-3.0", "Copyright Unicode, Inc.")

# What is compiled into a wheel, or into Python, without a text of its own there.
INSIDE = {
    "Python": (_EXPAT, _MPDECIMAL, _UNICODE),
    "pyuca": (_UNICODE,),
    "PySide6_Essentials": (
        Credit("Apache Tika's MIME types", "Apache-2.0", "Copyright The Apache Software Foundation"),
        Credit("BLAKE2", "CC0-1.0", "Copyright Samuel Neves"),
        Credit("double-conversion", "BSD-3-Clause", "Copyright the V8 project authors"),
        Credit("Easing equations", "BSD-3-Clause", "Copyright Robert Penner"),
        Credit("Emoji Segmenter", "Apache-2.0", "Copyright Google LLC"),
        Credit("forkfd, TinyCBOR", "MIT", "Copyright Intel Corporation"),
        Credit("FreeType", "FTL", "Portions of this software are copyright The FreeType Project (www.freetype.org)."),
        Credit("HarfBuzz", "MIT", "Copyright Google, Inc., Red Hat, Inc., Behdad Esfahbod and others"),
        Credit("ICU", "Unicode-3.0 AND ICU", "Copyright Unicode, Inc., IBM Corporation and others"),
        Credit(
            "libjpeg-turbo",
            "IJG AND BSD-3-Clause",
            "This software is based in part on the work of the Independent JPEG Group.",
        ),
        Credit("libpng", "Libpng", "Copyright The PNG Reference Library Authors"),
        Credit("MD4C", "MIT", "Copyright Martin Mitáš"),
        Credit("PCRE2", "BSD-3-Clause", "Copyright University of Cambridge and Zoltan Herczeg"),
        Credit("Public Suffix List", "MPL-2.0", "Mozilla Foundation; its source is at https://publicsuffix.org"),
        Credit("SHA-2 of RFC 6234", "BSD-3-Clause", "Copyright IETF Trust and the persons identified as its authors"),
        _UNICODE,
        _ZLIB,
    ),
}

# Shared libraries that no Debian package accounts for, by the stem of their file.
LIBRARIES = {
    "bz2|bzip2": Credit("bzip2", "bzip2-1.0.6", "Copyright Julian Seward"),
    "expat": _EXPAT,
    "ffi": Credit("libffi", "MIT", "Copyright Anthony Green, Red Hat, Inc. and others"),
    "lzma": Credit("liblzma", "0BSD", "Copyright the XZ Utils authors and contributors"),
    "mpdec": _MPDECIMAL,
    "sqlite3": Credit("SQLite", "Public domain", "Its authors have dedicated SQLite to the public domain."),
    "uuid": Credit("libuuid", "BSD-3-Clause", "Copyright Theodore Ts'o"),
    "xcb-[a-z-]+": Credit("xcb-util", "X11", "Copyright the XCB authors"),
    "z|zlib": _ZLIB,
    "zstd": Credit("Zstandard", "BSD-3-Clause", "Copyright Meta Platforms, Inc. and affiliates"),
}
MICROSOFT = Credit(
    "Microsoft Visual C++ runtime",
    "Microsoft Distributable Code",
    "Copyright Microsoft Corporation. These files may be passed on only unchanged, as part of a program for Windows.\n"
    "https://visualstudio.microsoft.com/license-terms/",
)
NSIS = Credit(
    "NSIS",
    "Zlib AND CPL-1.0",
    "The installer. Copyright Nullsoft and contributors; its LZMA module is copyright Igor Pavlov.\n"
    "Source code: https://nsis.sourceforge.io",
)
