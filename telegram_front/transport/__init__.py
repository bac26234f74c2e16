"""All that passes between the bot and Telegram. It knows nothing of the game."""

from telegram_front.transport.front import Front, Place
from telegram_front.transport.inbox.webhook import Webhook
from telegram_front.transport.outbox.content import QUIET, Button, Content, Document, Quiet
from telegram_front.transport.outbox.jobs import Placement, Urgency
from telegram_front.transport.outbox.outbox import Outbox
from telegram_front.transport.transport import Transport

__all__ = [
    "QUIET",
    "Button",
    "Content",
    "Document",
    "Front",
    "Outbox",
    "Place",
    "Placement",
    "Quiet",
    "Transport",
    "Urgency",
    "Webhook",
]
