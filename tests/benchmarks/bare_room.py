"""The least that a room could be: Starlette passes on a question, and counts the replies."""

import uvicorn
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute

from mvlesson.serve import allow_open_files, listen

phones, lecterns, votes = [], [], {}


async def phone(socket):
    await socket.accept()
    token = (await socket.receive_json())["token"]
    phones.append(socket)
    await socket.send_json({"ballot": ""})
    async for tap in socket.iter_json():
        votes[token] = tap["letter"]
        await socket.send_json({"heard": tap["n"], "mine": tap["letter"]})
        await lecterns[0].send_json({"count": f"{len(votes)} voted"})


async def lectern(socket):
    await socket.accept()
    await socket.receive_json()
    lecterns.append(socket)
    await socket.send_json({"scene": 0})
    scene = 0
    async for question in socket.iter_json():
        votes.clear()
        scene += 1
        await socket.send_json({"scene": scene, "count": "0 voted"})
        for each in phones:
            await each.send_json({"ballot": str(scene), "question": question})


if __name__ == "__main__":
    allow_open_files()
    listener = listen("127.0.0.1", 0)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    routes = [WebSocketRoute("/join/phone", phone), WebSocketRoute("/join/lectern", lectern)]
    app = Starlette(routes=routes)  # uncompressed, as the course's phones are
    config = uvicorn.Config(app, log_level="warning", ws_per_message_deflate=False)
    uvicorn.Server(config).run([listener])
