"""Two adjustments to the Jupyter server that `course start` runs."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Turns off Nagle's algorithm, which holds small messages back and halves the frame rate."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def keep_stills(notebook: dict[str, Any]) -> None:
    """Store an explorer as its picture and a card as a note, which reopen with no "model not found"."""
    for cell in notebook.get("cells", []):
        if "outputs" in cell:
            cell["outputs"] = [
                o for o in cell["outputs"] if set(o.get("data", {})) != {WIDGET_VIEW}
            ]
        for output in cell.get("outputs", []):
            if "text/html" in output.get("data", {}):
                output["data"].pop(WIDGET_VIEW, None)


def save_stills(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and isinstance(model.get("content"), dict):
        keep_stills(model["content"])
