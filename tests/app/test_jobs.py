"""The order of the app's slow work."""

import asyncio
import pickle
from types import SimpleNamespace

from pigpig.app.jobs import DeviceJobs
from pigpig.engine import Rules


class Device:
    """Its workers finish when the test says so."""

    def __init__(self):
        self.begun, self.running = asyncio.Queue(), set()
        self.stop_job = self.running.remove

    async def restore_table(self, path):
        return False

    async def store_table(self, path):
        pass

    def waiting(self, number, topic):
        pass

    async def elsewhere(self, number, topic, job):
        (rules, _dice), finish = pickle.loads(job).args, asyncio.Event()
        self.running.add(number)
        self.begun.put_nowait((rules.goal, finish))
        await finish.wait()
        self.running.remove(number)
        return SimpleNamespace(to_bytes=lambda: pickle.dumps([b""]))


def test_a_long_solve_gives_way_to_a_later_one_and_begins_again_if_waited_for(home):
    (home / "cache").unlink()  # Nothing is solved yet, and these tables are not real.

    async def play():
        jobs = DeviceJobs(device := Device())

        def ask(goal):
            return asyncio.create_task(jobs.short(Rules(goal=goal), lambda: goal))

        async def alone(goal):
            begun, finish = await device.begun.get()
            assert (begun, len(device.running)) == (goal, 1)
            return finish

        jobs.prepare(Rules(goal=400))
        await alone(400)
        first = ask(410)
        await alone(410)
        second = ask(420)
        await alone(420)
        back = ask(410)
        finish = await alone(410)
        jobs.prepare(Rules(goal=20))  # A short one runs beside it.
        (await device.begun.get())[1].set()
        finish.set()
        (await alone(420)).set()
        assert await asyncio.gather(first, second, back) == [410, 420, 410]
        assert not device.running

    asyncio.run(asyncio.wait_for(play(), 60))
