from django.urls import path

from players.views import account, entry

urlpatterns = [
    path("account/", account.overview, name="account"),
    path("account/signup/", entry.sign_up, name="signup"),
    path("account/login/", entry.sign_in, name="login"),
    path("account/logout/", entry.sign_out, name="logout"),
    path("account/recover/", entry.recover, name="recover"),
    path("account/password/", account.change_password, name="password"),
    path("account/recovery-code/", account.new_code, name="recovery-code"),
    path("account/delete/", account.delete, name="account-delete"),
    path("account/data.json", account.download, name="account-download"),
    path("account/settings/", account.choose, name="account-settings"),
]
