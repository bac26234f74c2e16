"""The club's buttons stay in chats long after the version that made them."""

from typing import get_args

from telegram_front.club import actions as a
from tichu_core.club import commands as do
from tichu_core.club.seating import Method
from tichu_core.club.sheets import commands as sheet
from tichu_core.club.sheets.sheet import Cards
from tichu_core.club.tournament import Format, Schedule

RELEASE_1 = {
    "club:page:5": a.History(5),
    "club:game:2:1f": a.SendGame(2, "1f"),
    "club:forget": a.Forget(True),
    "club:keep": a.Forget(False),
}
RELEASE_2 = {
    "club:=kgEF": a.History(5),
    "club:=kwICojFm": a.SendGame(2, "1f"),
    "club:=kgPD": a.Forget(True),
    "club:=lASmc2Vhc29uAc0fqA": a.Top("season", 1, 8104),
    "club:=kgoH": a.Dismiss(7),
    "club:=kwuhdMM": do.Manage("t", True),
    "club:=kwyhdAI": do.ManageSeat("t", 2),
    "club:=lQ2hdAIJBw": do.Put("t", 2, 9, "tg:7"),
    "club:=kw6hdAI": do.AskForSubstitute("t", 2),
    "club:=lA-hdAIJ": do.Volunteer("t", 2, 9),
    "club:=kxChdAE": do.Begin("t", 1),
    "club:=lBGhdAHD": do.Close("t", 1, True),
    "club:=kxKldGFibGWhdA": do.ShowOptions("table", "t"),
    "club:=lBOkY2x1YqAJ": do.SetOption("club", "", 9),
    "club:=kx6hbsM": do.SignUp("n", True),
    "club:=kx-hbgc": do.Partner("n", "tg:7"),
    "club:=kiChbg": do.DropOut("n"),
    "club:=lCGhbqxuZXdfcGFydG5lcnMB": do.SeatAll("n", Method.NEW_PARTNERS, 1),
    "club:=kyKhbsM": do.LeftOver("n", True),
    "club:=kyOhbsM": do.End("n", True),
    "club:=lCihdKh3aXRoZHJhd8M": do.Organise("t", "withdraw", True),
    "club:=kymhdKhrbm9ja291dA": do.SetFormat("t", Format.KNOCKOUT),
    "club:=kyqhdKV3ZWVrcw": do.SetSchedule("t", Schedule.WEEKS),
    "club:=kyuhdAU": do.SetRounds("t", 5),
    "club:=kyyhdAI": do.NextRound("t", 2),
    "club:=ki2hdA": do.Ready("t"),
    "club:=ki6hdA": do.Standings("t"),
    "club:=lC-hdAPD": do.Withdraw("t", 3, True),
    "club:=kzChdAQ": do.ManageMatch("t", 4),
    "club:=lTGhdAQBp25vX3Nob3c": do.Decide("t", 4, 1, "no_show"),
    "club:=lTKhdAQBks0D7dCX": do.Enter("t", 4, 1, (1005, -105)),
    "club:=kjynY2FsbF9tZQ": do.Find("call_me"),
    "club:=kj2hdA": do.Advertise("t"),
}
RELEASE_3 = {
    "club:=kgW2Z3Vlc3Q6MDEyMzQ1Njc4OWFiY2RlZg": a.ForgetGuest("guest:0123456789abcdef"),
    "club:=k0yhdMM": do.SetDuplicate("t", True),
    "club:=lU2hdAIDww": do.Deals("t", 2, 3, True),
    "club:=lG6hdAHD": sheet.Sheets("t", 1, True),
    "club:=k2-hdKxjaGFtcGlvbnNoaXA": do.SetCards("t", Cards.CHAMPIONSHIP),
    "club:=lGShc6Rtb3Jlww": sheet.Show("s", "more", True),
    "club:=lWWhcwQClAABAAI": sheet.Ask("s", 4, 2, (0, 1, 0, 2)),
    "club:=mGahcwQClAABAALnAQM": sheet.Score("s", 4, 2, (0, 1, 0, 2), -25, 1, 3),
    "club:=lmehcwQCkmQAAA": sheet.Write("s", 4, 2, (100, 0), 0),
    "club:=lWihcwQCww": sheet.Remove("s", 4, 2, True),
    "club:=k2mhcwM": sheet.Join("s", 3),
    "club:=k2qhc80B9A": sheet.SetGoal("s", 500),
    "club:=kmuhcw": sheet.NewSheet("s"),
    "club:=lWyhcwSmc2V0dGxlww": sheet.Judge("s", 4, "settle", True),
    "club:=lW2hcwQFww": sheet.CallOff("s", 4, 5, True),
    "club:=khSkZnVsbA": do.SetPreset("full"),
    "club:=lEjOAAtOiM0EsKZ3ZWVrbHk": do.PlanNight(741000, 1200, "weekly"),
    "club:=lEmhdATOAAtOiA": do.PickTime("t", 4, 741000),
    "club:=lUqhdATOcT-zAMM": do.Propose("t", 4, 1900000000, True),
    "club:=lUuhdAQBzQOE": do.Extend("t", 4, 1, 900),
    "club:=kjehdA": do.Reserve("t"),
    "club:=lTihdKRsYXRlkQfD": do.Pick("t", "late", (7,), True),
    "club:=kzmhdJIHCA": do.EnterLate("t", (7, 8)),
    "club:=kzqhdAQ": do.UndoLate("t", 4),
    "club:=kzuhdAQ": do.Reinstate("t", 4),
    "club:=lT6hdAQBBw": do.Substitute("t", 4, 1, 7),
    "club:=lD-hdAfD": do.Strike("t", 7, True),
    "club:=k0CjdC0xww": do.Void("t-1", True),
    "club:=kkGjdC0x": do.AskToVoid("t-1"),
    "club:=k0bOAAtOiM4AC07s": do.SetSeason(741000, 741100),
    "club:=kkcF": do.SetMinimum(5),
    "club:=kTM": do.NewTournament(),
    "club:=lDShdALD": do.Rounds("t", 2, True),
    "club:=kzUBww": do.Events(1, True),
    "club:=kjahdA": do.ShowEvent("t"),
}


def test_every_old_button_means_what_it_meant():
    assert {
        data: a.read(data) for data in RELEASE_1 | RELEASE_2 | RELEASE_3
    } == RELEASE_1 | RELEASE_2 | RELEASE_3
    assert set(map(type, (RELEASE_2 | RELEASE_3).values())) == set(get_args(a.Action))
    assert [a.write(it) for it in RELEASE_2.values()] == list(RELEASE_2)
