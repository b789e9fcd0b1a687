"""Many cataloguers at once, on two servers that share a home and are killed at random."""

import http.client
import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pandas as pd

from annotations import store
from annotations.files.judgments import read_judgments
from annotations.files.transfer import import_judgments
from annotations.invites import invite

WRITERS, EACH, KILLS = 20, 500, 1


def test_no_acknowledged_judgment_is_lost(start_server):
    import_judgments("s", read_judgments(pd.DataFrame({"tag": [f"t{n}" for n in range(EACH)], "c0": "3"})))
    tokens = invite("s", [f"c{number + 1}" for number in range(WRITERS)])
    servers = [start_server(), start_server()]
    acknowledged, failures, over = {}, [], threading.Event()

    def write(name):
        chance = random.Random(name)
        left = [
            {"uid": f"{name}-{item}", "item": item, "judgment": chance.choice("12345")} for item in range(1, EACH + 1)
        ]
        while left and not over.is_set():
            batch = left[: chance.randint(1, 20)]
            connection = http.client.HTTPConnection("127.0.0.1", chance.choice(servers).port, timeout=60)
            try:
                connection.request(
                    "POST", f"/judge/{tokens[name]}/answers", json.dumps({"since": 2**40, "answers": batch})
                )
                reply = json.loads(connection.getresponse().read())
            except (OSError, http.client.HTTPException) as error:
                failures.append(error)
                time.sleep(0.05)
                continue
            finally:
                connection.close()
            assert reply["saved"] == [answer["uid"] for answer in batch]
            # What has been acknowledged is never sent again, so a loss cannot be made good by chance.
            acknowledged.update({answer["uid"]: (answer["item"], answer["judgment"]) for answer in batch})
            del left[: len(batch)]

    chance = random.Random(0)
    with ThreadPoolExecutor(WRITERS) as pool:
        writers = [pool.submit(write, name) for name in tokens]
        try:
            for mark in sorted(chance.sample(range(500, 8000), KILLS)):
                while len(acknowledged) < mark and not any(writer.done() for writer in writers):
                    time.sleep(0.002)
                for server in servers:
                    server.kill()
                for server in servers:
                    server.start()
            for writer in writers:
                writer.result(timeout=120)
        finally:
            over.set()

    assert failures
    with store.reading() as db:
        rows = db.execute("SELECT uid, item, judgment FROM history WHERE cataloguer > 1").fetchall()
        assert len(rows) == len(acknowledged) == WRITERS * EACH
        assert {uid: (item, judgment) for uid, item, judgment in rows} == acknowledged
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
