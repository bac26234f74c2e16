"""`tichu daily`: the day's four deals, made from the date and so unranked."""

import argparse

from rich.cells import cell_len

from tichu_cli.commands.play import PERSON
from tichu_cli.process import flags
from tichu_cli.process.output import print_json, print_note
from tichu_cli.terminal import require_terminal, show
from tichu_cli.terminal.headless import follow
from tichu_core.coach.daily import Stand, Standing, date_of
from tichu_core.coach.losses import coach_id
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.client import LocalClient
from tichu_core.host.dailies import Dailies
from tichu_core.host.host import Host
from tichu_core.host.reviews import game_review
from tichu_core.present.daily import DailyInfo, daily_info
from tichu_core.present.losses import game_review_lines
from tichu_core.table.commands import Pause
from tichu_core.table.source import Daily
from tichu_core.table.state import Status

COMPUTER = "local:auto"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--review", action="store_true", help="once they are played, compare with the coach")
    parser.add_argument("--auto", action="store_true", help="a computer plays them, in a try of its own")
    flags.add_json(parser)
    flags.add_name(parser)
    flags.add_pace(parser)
    flags.add_data(parser)


async def run(args: argparse.Namespace) -> None:
    async with Host.open(args.data, "daily", pace=args.pace, start=False) as host:
        dailies, person = Dailies(host, ranked=False), COMPUTER if args.auto else PERSON
        before = await dailies.standing(person)
        if before.stand in (Stand.NEW, Stand.PLAYING) and not args.auto:
            if args.json:
                args.error("--json needs --auto, until today's deals are played")
            require_terminal(args)
        day = before.day
        if (arbiter := await dailies.play(person, args.name)) and isinstance(arbiter.source, Daily):
            day = arbiter.source.day
            await _play(host, arbiter, person, args)
            if arbiter.view(person).status is Status.PLAYING:
                print(args.words.say("daily.saved"))
                return
        if (await dailies.standing(person, day)).stand is Stand.JUDGING:
            print_note(args.words.say("losses.game.working"))
        await host.judging.catch_up(daily_only=True)
        await dailies.play_as_coach(day)
        standing = await dailies.standing(person, day)
        if args.json:
            print_json(_facts(standing))
            return
        print(_result(daily_info(args.words, standing)))
        if args.review:
            review, names = await game_review(host, f"{standing.table}-1", person)
            print("", *game_review_lines(args.words, review, names), sep="\n\n")
        elif standing.deals:
            print("\n" + args.words.say("daily.see_review"))


async def _play(host: Host, arbiter: Arbiter, person: str, args: argparse.Namespace) -> None:
    client = LocalClient(host, arbiter, person)
    if arbiter.view(person).paused:
        await client.send(Pause(False))
    if args.auto:
        await follow(client, args, playing=True)
        return
    host.spawn(host.judging.run())
    await show(client, args.words, greeting=args.words.say("daily.greeting"))
    arbiter.hold(True)


def _result(it: DailyInfo) -> str:
    widths = [max(6, cell_len(heading)) + 2 for heading in it.columns]

    def row(mark: str, cells: tuple[str, str, str]) -> str:
        return mark + "".join(
            " " * (width - cell_len(it)) + it for it, width in zip(cells, widths, strict=True)
        )

    rows = [row(each.mark, (each.lost, each.score, each.coach_score)) for each in it.deals]
    table = "\n".join([row("  ", it.columns), *rows, row(" =", it.totals)]) if rows else ""
    heading = " · ".join(filter(None, (it.title, it.date, it.streak)))
    return "\n\n".join(filter(None, (f"{heading}\n{it.text}", table, it.share)))


def _facts(it: Standing) -> dict[str, object]:
    deals = [
        {
            "lost": None if each.losses is None else each.losses.total,
            "score": each.score,
            "coach_score": it.coach_scores[at] if it.coach_scores else None,
        }
        for at, each in enumerate(it.deals)
    ]
    return {
        "event": "daily",
        "date": date_of(it.day),
        "deals": deals,
        "streak": it.streak,
        "coach": coach_id(),
    }
