"""Fine-tune a text classifier across sites, the way Flower's tutorials do: FedAvg over the whole model."""

import json
import random
from collections.abc import Iterable
from pathlib import Path

import torch
from flwr.app import ArrayRecord, Context, Message, MetricRecord, RecordDict
from flwr.clientapp import ClientApp
from flwr.serverapp import Grid, ServerApp
from flwr.serverapp.strategy import FedAvg
from transformers import AutoModelForSequenceClassification, AutoTokenizer

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
BATCH_TEXTS, TEXT_TOKENS = 16, 128

client = ClientApp()
server = ServerApp()


def classifier() -> torch.nn.Module:
    model: torch.nn.Module = AutoModelForSequenceClassification.from_pretrained(ENCODER, num_labels=2)
    return model


@client.train()
def train(message: Message, context: Context) -> Message:
    torch.set_num_threads(1)
    texts = json.loads(Path(str(context.node_config["texts"])).read_text())
    tokenizer, model = AutoTokenizer.from_pretrained(ENCODER), classifier()
    model.load_state_dict(message.content.array_records["arrays"].to_torch_state_dict())
    model.train()
    optimizer = torch.optim.AdamW(model.parameters(), lr=5e-5, fused=True)
    labels = torch.arange(BATCH_TEXTS) % 2  # arbitrary, since only cost is measured
    for _ in range(int(context.run_config["steps"])):
        drawn = random.choices(texts, k=BATCH_TEXTS)
        batch = tokenizer(drawn, truncation=True, padding="max_length", max_length=TEXT_TOKENS, return_tensors="pt")
        with torch.autocast("cpu", torch.bfloat16):
            loss = model(**batch, labels=labels).loss
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    metrics = MetricRecord({"num-examples": len(texts)})
    return Message(RecordDict({"arrays": ArrayRecord(model.state_dict()), "metrics": metrics}), reply_to=message)


class ClockedFedAvg(FedAvg):
    """Adds a line to a file as the rounds begin and as each one ends, for the benchmark to watch."""

    clock: Path

    def tick(self) -> None:
        with self.clock.open("a") as lines:
            print("tick", file=lines)

    def aggregate_train(
        self, server_round: int, replies: Iterable[Message]
    ) -> tuple[ArrayRecord | None, MetricRecord | None]:
        replies = list(replies)
        # FedAvg would go on without a failed site, and the round would look cheaper than it is.
        if sum(reply.has_content() for reply in replies) < self.min_train_nodes:
            raise RuntimeError("a site failed")
        average = super().aggregate_train(server_round, replies)
        self.tick()
        return average


@server.main()
def coordinate(grid: Grid, context: Context) -> None:
    sites = int(context.run_config["sites"])
    weights = ArrayRecord(classifier().state_dict())
    strategy = ClockedFedAvg(fraction_evaluate=0.0, min_train_nodes=sites, min_available_nodes=sites)
    strategy.clock = Path(str(context.run_config["clock"]))
    strategy.tick()
    strategy.start(grid, weights, num_rounds=int(context.run_config["rounds"]))
