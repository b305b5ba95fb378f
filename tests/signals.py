"""Commands inherit ignored signals, and a test or benchmark that sends one would then wait for ever."""

import signal


def let_commands_hear():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background jobs ignore Ctrl-C
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: None)  # nohup still holds here, but a handler is not inherited
