"""Weighs the phone page: every byte that a browser loads, in the language with the most.

The target is 100 KB gzipped, which is how every browser is sent it. The Mini App's home loads them all, and a
table leaves out those that only the home has. A replay's viewer and each page's content come when asked for.
"""

from collections import Counter
from pathlib import PurePosixPath

from lan_node.server.page_files import files, served

GZIPPED_TARGET = 100_000
OF_THE_HOME = ("/draw/home.js", "/television.js", "/style/home.css")


def main() -> int:
    def gzipped(path: str) -> int:
        return len(served(path, "gzip").body)

    words = [path for path in files() if path.startswith("/words/")]
    loaded = [*(files().keys() - words), max(words, key=gzipped)]
    sizes: Counter[str] = Counter()
    for path in loaded:
        sizes[PurePosixPath(path).suffix] += len(files()[path])
    for kind, size in sizes.most_common():
        print(f"{kind:8}{size:9,} bytes")
    sent = sum(map(gzipped, loaded))
    print(f"{'in all':8}{sizes.total():9,} bytes in {len(loaded)} files")
    print(f"{'gzipped':8}{sent:9,} bytes, with {loaded[-1]} (target: under {GZIPPED_TARGET:,})")
    print(f"{'a table':8}{sent - sum(map(gzipped, OF_THE_HOME)):9,} bytes of those")
    return sent >= GZIPPED_TARGET


if __name__ == "__main__":
    raise SystemExit(main())
