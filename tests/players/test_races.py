"""A rival request comes between each two database operations of an account's request, in turn."""

import itertools
from functools import partial

import pytest
from django.contrib.auth.models import User

from game.models import Session
from learn.models import Learner
from players import closing, services
from players.models import Account
from tests.support.interleaving import before_operation
from tests.support.player import FETCH, PASSWORD, Player
from tests.support.student import Student

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _no_limits(settings):
    settings.RATE_LIMITS = False


def new_account(number):
    name = f"ada{number}"
    return Player("classic").sign_up(name), Account.objects.get(name=name)


def test_a_recovery_code_works_once():
    for number in itertools.count():
        _, account = new_account(number)
        form = {"username": account.name, "code": services.new_recovery_code(account=account)}
        first, second = (
            partial(Player("classic").account, "recover", password=password, **form)
            for password in ("the first password", "the second password")
        )
        with before_operation(number, second) as rivals:
            answer = first()
        if not rivals:
            break
        assert sorted([answer.status_code, rivals[0].status_code]) == [200, 400], number
        winner = "the first password" if answer.status_code == 200 else "the second password"
        assert User.objects.get(pk=account.user_id).check_password(winner)
    assert number > 5


@pytest.mark.parametrize("page", ["login", "recover", "password", "recovery-code", "delete"])
def test_a_deletion_meets_any_form_and_leaves_nothing(page):
    for number in itertools.count():
        owner, account = new_account(number)
        form = {"username": account.name, "new_password": "never split tens"}
        form["code"] = services.new_recovery_code(account=account)
        browser = Player("classic") if page in ("login", "recover") else owner
        Student(browser.client).answer()
        state = browser.do("deal")
        with before_operation(number, partial(services.delete, account=account)) as rivals:
            answer = browser.client.post(f"/account/{page}/", form | {"password": PASSWORD})
        if not rivals:
            break
        assert answer.status_code in (200, 303, 400), number
        if answer.status_code == 400 and browser is not owner:
            assert browser.look() == state
        closing.finish_all()
        assert (User.objects.count(), Account.objects.count()) == (0, 0), number
        assert not Session.objects.filter(owner=account.user_id).exists(), number
        assert not Learner.objects.filter(pk=account.pk).exists(), number
    assert number > 3


def test_a_move_that_meets_a_sign_in_does_not_look_like_a_legal_move_refused(deck):
    deck.top = "KH 7C 2S 3D"
    account, statuses = Player("classic").sign_up(), set()
    for number in itertools.count():
        guest = Player("classic")
        before, other_tab = guest.do("deal"), guest.other_tab()
        player = Session.objects.get(key=guest.key).pk
        with before_operation(number, partial(other_tab.sign_in, account.name)) as rivals:
            answer = guest.post("hit", FETCH)
        if not rivals:
            break
        statuses.add((answer.status_code, "nothing was played" in answer.text))
        assert f'data-player="{player}" data-step="{before["step"]}"' not in answer.text, number
    assert (409, True) in statuses
