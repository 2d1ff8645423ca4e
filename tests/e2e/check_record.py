"""Checks a record's commitment, faces and chain by docs/dice.md alone: python3 check_record.py RECORD"""
import collections
import hashlib
import json
import sys
from base64 import b64decode


def H(message, key=b""):
    return hashlib.blake2b(message, key=key, digest_size=32).digest()


def n64(*numbers):
    return b"".join(int(number).to_bytes(8, "little") for number in numbers)


def text(data):
    return n64(len(data)) + data


def blob(holder, field):
    return b64decode(holder.get(field, ""))


def derived_faces(record):
    """Each recorded face, with its entry and what it should be."""
    seed, pool, counters = blob(record, "seed"), bytes(32), collections.Counter()
    for entry in record["entries"]:
        if entry["kind"] in ("claim", "restore"):
            pool = H(pool + blob(entry, "contribution"))
        for face in entry.get("faces", []):
            audience, sides, x = face["audience"], face["sides"], 2**32
            while x >= 2**32 - 2**32 % sides:
                x = int.from_bytes(H(pool + n64(audience, counters[audience]), seed)[:4], "little")
                counters[audience] += 1
            yield entry, face, x % sides + 1


def chain_after(previous, entry, record):
    given = entry.get("text", "").encode()
    if entry["kind"] in ("claim", "restore"):
        given = blob(entry, "contribution")
    if entry["kind"] == "begin":
        given = (H(blob(record, "scenario")) + H(blob(record, "tables"))
                 + (H(blob(record, "houseRules")) if blob(record, "houseRules") else b"")
                 + n64(record.get("umpire", 0), record.get("shuffle", 0)) + blob(record, "commitment"))
    faces = entry.get("faces", [])
    return H(previous + H(
        n64(*(entry.get(field, 0) for field in ("number", "at", "revision", "seat", "withheld")))
        + text(entry["kind"].encode()) + text(given) + n64(len(faces))
        + b"".join(n64(face["audience"], face["sides"], face["face"]) for face in faces) + blob(entry, "toldHash")))


def faults(record):
    if H(blob(record, "seed")) != blob(record, "commitment"):
        yield "the seed does not match the commitment"
    for entry, face, right in derived_faces(record):
        if face["face"] != right:
            yield f"entry {entry['number']}: a d{face['sides']} should be {right}, not {face['face']}"
    previous = b""
    for entry in record["entries"]:
        if (previous or "chain" in entry) and chain_after(previous, entry, record) != blob(entry, "chain"):
            yield f"entry {entry['number']}: the chain is broken"
        previous = blob(entry, "chain")


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as file:
        found = list(faults(json.load(file)))
    print("\n".join(found) or "The commitment, every face and the chain are in order.")
    sys.exit(1 if found else 0)
