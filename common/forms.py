from django import forms


def first_error(form: forms.Form) -> str:
    """Pages and JSON both show one error at a time."""
    return str(next(iter(form.errors.values()))[0])
