"""The account's forms. Their `autocomplete` names are for password managers."""

from typing import Any

from django import forms
from django.contrib.auth import authenticate, password_validation
from django.contrib.auth.models import User

from players import names, users
from players.services import TAKEN, WRONG_CODE

_LONGEST_PASSWORD = 256
# `play` gives this name to the first admin.
_RESERVED = "admin"
_AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


class _NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(
            label="Name",
            widget=forms.TextInput({"autocomplete": "username"} | _AS_TYPED),
            error_messages={"required": "Enter a name."},
            **options,
        )

    def to_python(self, value: Any) -> str:
        name = names.clean(value or "")
        if name and (reason := names.refusal(name)):
            raise forms.ValidationError(reason)
        return name


def _password(label: str, *, new: bool = False) -> forms.CharField:
    kind = "new-password" if new else "current-password"
    return forms.CharField(
        label=label,
        strip=False,
        max_length=_LONGEST_PASSWORD,
        help_text="At least 8 characters, and not a common one." if new else "",
        widget=forms.PasswordInput({"autocomplete": kind} | _AS_TYPED),
        error_messages={
            "required": "Enter a password.",
            "max_length": f"A password can have at most {_LONGEST_PASSWORD} characters.",
        },
    )


def _strong(password: str, name: str) -> str:
    password_validation.validate_password(password, User(username=name))
    return password


class SignUpForm(forms.Form):
    username = _NameField(help_text="Only you and the site's owner see it.")
    password = _password("Password", new=True)

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.filter(username=names.fold(name)).exists():
            raise forms.ValidationError(TAKEN)
        # Admins' usernames aren't folded.
        admins = users.not_players(User.objects.all())
        taken = [_RESERVED, *admins.values_list("username", flat=True)]
        if names.fold(name) in map(names.fold, taken):
            raise forms.ValidationError(TAKEN)
        return name

    def clean_password(self) -> str:
        return _strong(self.cleaned_data["password"], self.cleaned_data.get("username", ""))


class _MergeForm(forms.Form):
    """The page sends `merge=no`, and then `merge=yes` if its box is ticked. The last counts."""

    merge = forms.CharField(required=False, widget=forms.HiddenInput)
    user: User

    def clean_merge(self) -> bool:
        answer = self.cleaned_data["merge"].lower()
        if answer not in ("", "yes", "on", "true", "1", "no", "off", "false", "0"):
            raise forms.ValidationError("merge must be yes or no.")
        return answer not in ("no", "off", "false", "0")

    @property
    def will_merge(self) -> bool:
        return bool(getattr(self, "cleaned_data", {}).get("merge", True))


class SignInForm(_MergeForm):
    username = _NameField()
    password = _password("Password")

    def clean(self) -> None:
        if self.errors:
            return
        name, password = self.cleaned_data["username"], self.cleaned_data["password"]
        user = authenticate(username=names.fold(name), password=password)
        if not isinstance(user, User):
            raise forms.ValidationError("That name and password don't match.")
        if not users.may_play(user):
            raise forms.ValidationError("That account is for the admin. Create another to play.")
        self.user = user


class RecoverForm(_MergeForm):
    username = _NameField()
    code = forms.CharField(
        label="Recovery code",
        widget=forms.TextInput({"autocomplete": "off", "class": "code"} | _AS_TYPED),
        error_messages={"required": "Enter the recovery code."},
    )
    password = _password("New password", new=True)

    def clean_password(self) -> str:
        return _strong(self.cleaned_data["password"], self.cleaned_data.get("username", ""))

    def clean(self) -> None:
        if self.errors:
            return
        user = User.objects.filter(username=names.fold(self.cleaned_data["username"])).first()
        if not (user and users.may_play(user)):
            raise forms.ValidationError(WRONG_CODE)
        self.user = user


class ConfirmForm(forms.Form):
    """Asks a signed-in player for their password."""

    password = _password("Your password")

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That isn't your password.")


class PasswordForm(ConfirmForm):
    password = _password("Current password")
    new_password = _password("New password", new=True)

    def clean_new_password(self) -> str:
        return _strong(self.cleaned_data["new_password"], self.user.username)
