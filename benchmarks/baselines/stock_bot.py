"""A stock python-telegram-bot Application, on the same HTTP client as our bot."""

import asyncio
import os
import sys

from telegram import Update
from telegram.ext import Application, CallbackQueryHandler, ContextTypes

from benchmarks.baselines import ANSWER
from bot.delivery.api import connect


async def answer(update: Update, _: ContextTypes.DEFAULT_TYPE) -> None:
    if update.callback_query:
        await update.callback_query.answer(ANSWER, show_alert=True)


async def main(at_once: int) -> None:
    async with connect(os.environ["TELEGRAM_BOT_TOKEN"], os.environ["ONUW_API_URL"]) as bot:
        application = Application.builder().bot(bot).concurrent_updates(at_once).build()
        application.add_handler(CallbackQueryHandler(answer))
        async with application:
            assert application.updater
            await application.updater.start_polling()
            await application.start()
            await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1])))
