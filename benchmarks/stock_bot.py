"""The baseline: a stock python-telegram-bot Application that answers a tap and stores nothing."""

import os
import sys

from telegram import Update
from telegram.ext import Application, CallbackQueryHandler, ContextTypes

ANSWER = "You chose Ben. At dawn, tap What I saw for the result."


async def answer(update: Update, _: ContextTypes.DEFAULT_TYPE) -> None:
    if update.callback_query:
        await update.callback_query.answer(ANSWER, show_alert=True)


def main(concurrency: int) -> None:
    application = (
        Application.builder()
        .token(os.environ["TELEGRAM_BOT_TOKEN"])
        .base_url(f"{os.environ['ONUW_API_URL']}/bot")
        .concurrent_updates(concurrency)
        .connection_pool_size(concurrency)
        .pool_timeout(None)
        .build()
    )
    application.add_handler(CallbackQueryHandler(answer))
    application.run_polling()


if __name__ == "__main__":
    main(int(sys.argv[1]))
