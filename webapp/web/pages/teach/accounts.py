"""Set-up, signing in and out, passwords and invitations."""

from datetime import timedelta

from flask import current_app, flash, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from itsdangerous import URLSafeSerializer

from webapp.classroom import accounts
from webapp.classroom.accounts import Visitor
from webapp.store.accounts import Instructor
from webapp.web import access, network
from webapp.web.context import lab
from webapp.web.pages.teach.routing import blueprint
from webapp.web.posting import done, shown_on

_KNOWN_BROWSER = "perceptron_lab_browser"


def _signer() -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt=_KNOWN_BROWSER)


def _visitor() -> Visitor:
    is_genuine, login = _signer().loads_unsafe(request.cookies.get(_KNOWN_BROWSER, ""))
    return Visitor(request.remote_addr or "", network.is_on_server(), login if is_genuine else "")


def _enter(token: str) -> ResponseReturnValue:
    access.sign_in(Instructor, token)
    access.remember(_KNOWN_BROWSER, _signer().dumps(accounts.login_in(request.form)), timedelta(days=365))
    return done(".index")


@blueprint.before_request
def keep_passwords_off_plain_http() -> ResponseReturnValue | None:
    """Only the public pages get this far on such a connection. Opening one is no error, but posting to it is."""
    if network.is_fit_for_passwords():
        return None
    return render_template("teach/insecure.html"), 403 if request.method == "POST" else 200


@blueprint.get("/login")
def login() -> str:
    return render_template("teach/login.html", is_set_up=bool(accounts.instructors(lab().database)))


@blueprint.post("/login")
@shown_on(login)
def sign_in() -> ResponseReturnValue:
    return _enter(accounts.sign_in(lab().database, request.form, _visitor()))


@blueprint.get("/setup", endpoint="setup")
@blueprint.get("/invite", endpoint="invite")
def new_account() -> str:
    return render_template("teach/register.html", is_set_up=bool(accounts.instructors(lab().database)))


@blueprint.post("/setup")
@shown_on(new_account)
def register() -> ResponseReturnValue:
    return _enter(accounts.register(lab().database, request.form, _visitor()))


@blueprint.post("/logout")
def logout() -> ResponseReturnValue:
    access.sign_out(Instructor)
    return done(".login")


@blueprint.get("/account")
def account() -> str:
    return render_template("teach/account.html", colleagues=accounts.instructors(lab().database))


@blueprint.post("/account/password")
@shown_on(account)
def change_password() -> ResponseReturnValue:
    access.sign_in(Instructor, accounts.change_password(lab().database, g.instructor, request.form))
    return done(".account", _("Your password is changed, and your other browsers are signed out."))


@blueprint.post("/account/invitation")
def invite_colleague() -> ResponseReturnValue:
    # Without HTTPS the colleague will have to sit at this machine, and then this very address is the one that works.
    flash(url_for(".invite", _external=True, _anchor=accounts.new_ticket(lab().database, g.instructor)), "secret")
    return done(".account")
