"""A faulty line between the client and the server."""
import asyncio

import websockets

import wire


class Relay:
    """Stands between client and server, and mistreats the order or sheet whose text it is given."""

    def __init__(self, server):
        self.server = server
        self.lose_order = self.lose_answer = self.fail_once = self.ignore = None
        self.frozen = False
        self.order_ids = []
        self.listener = wire.wait_for(lambda: websockets.serve(self.relay, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.sockets[0].getsockname()[1]}"

    def link(self, link):
        return link.replace(self.server.url, self.url)

    async def relay(self, client):
        pb = wire.messages()
        doomed = []

        async def requests():
            async for message in client:
                request = pb.Request.FromString(message)
                text = request.order.text or request.sheet.text.decode()
                if text:
                    self.order_ids.append(request.order.id)
                if text == self.lose_order:
                    return
                if text == self.lose_answer:
                    doomed.append(request.tag)
                if text == self.fail_once:
                    self.fail_once = None
                    failure = dict(code=pb.Failure.NOT_SAVED, reason="The disk is full.")
                    await client.send(pb.Response(tag=request.tag, failure=failure).SerializeToString())
                elif text != self.ignore:
                    await upstream.send(message)

        async def responses():
            async for message in upstream:
                if pb.Response.FromString(message).tag in doomed:
                    return
                await client.send(message)
                if self.frozen and pb.Response.FromString(message).HasField("view"):
                    failure = dict(code=pb.Failure.FROZEN, reason="It is frozen.")
                    await client.send(pb.Response(failure=failure).SerializeToString())

        async with websockets.connect(self.server.url.replace("http", "ws") + client.path) as upstream:
            pumps = [asyncio.create_task(requests()), asyncio.create_task(responses())]
            await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
            for pump in pumps:
                pump.cancel()
            await asyncio.gather(*pumps, return_exceptions=True)

    async def close(self):
        self.listener.close()
        await self.listener.wait_closed()
