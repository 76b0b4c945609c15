"""Flower's SecAgg+, made to add whole numbers exactly under masks that cannot be guessed.

Flower seeds a Mersenne Twister with 32 bits of each secret, which a coordinator could search, and sends 8 bytes a
weight. Its key agreement, secret sharing and stages are kept; the masks and the encoding of numbers are replaced.
"""

import logging
from collections.abc import Callable, Sequence
from importlib import import_module
from types import SimpleNamespace
from typing import Any

import numpy as np
from flwr.app import ArrayRecord, ConfigRecord, Context, Message, RecordDict
from flwr.common import Code, FitIns, FitRes, Status, bytes_to_ndarray, ndarrays_to_parameters, parameters_to_ndarrays
from flwr.common.secure_aggregation.secaggplus_constants import RECORD_KEY_CONFIGS, Key, Stage
from flwr.compat.common.recorddict_compat import fitres_to_recorddict
from flwr.server.workflow.constant import MAIN_CONFIGS_RECORD, MAIN_PARAMS_RECORD
from flwr.server.workflow.constant import Key as WorkflowKey
from flwr.supercore.task_identity import TaskIdentity
from numpy.typing import NDArray

from recipe_federation.flower.patches import replace, require
from recipe_federation.pair_masks import key_stream
from recipe_federation.protocol import MOST_SITES, Refusal

_site = import_module("flwr.client.mod.secure_aggregation.secaggplus_mod")
_coordinator = import_module("flwr.server.workflow.secure_aggregation.secaggplus_workflow")

Exchange = Callable[[Sequence[Message]], list[Message]]
"""Sends messages, and gives the replies that came and are not refusals."""

# A message cannot hold 2**64, so Flower's modulus only names the word. The words wrap around by themselves.
_MODULI = {2: 2**16, 4: 2**32, 8: 2**62}
_WORDS = {modulus: np.dtype(f"<i{size}") for size, modulus in _MODULI.items()}


def masks(secret: bytes, modulus: int, shapes: list[tuple[int, ...]]) -> list[NDArray[Any]]:
    return key_stream(secret, _WORDS[modulus], shapes)


def _unchanged(arrays: Any, *_: object) -> Any:
    return arrays


replace(
    _site,
    pseudo_rand_gen=masks,
    parameters_multiply=_unchanged,
    quantize=_unchanged,
    factor_combine=lambda _, arrays: arrays,
    parameters_mod=_unchanged,
)
replace(
    _coordinator,
    pseudo_rand_gen=masks,
    parameters_mod=_unchanged,
    factor_extract=lambda arrays: (1, arrays),
    dequantize=lambda arrays, *_: [array.astype(np.float64) for array in arrays],  # exact below 2**53
)
require(TaskIdentity, "_run_id", "_node_id", "_task_id")
logging.getLogger("flwr").disabled = True


def without_superlink() -> None:
    """A message needs the ids that a SuperLink would have given."""
    TaskIdentity.run_id = TaskIdentity.node_id = TaskIdentity.task_id = 1


def secure_sum(
    exchange: Exchange, nodes: list[int], fewest: int, like: NDArray[Any]
) -> tuple[NDArray[Any], set[int]] | None:
    """The sum and the nodes in it. None if too many were lost, and then nothing has been unmasked."""
    threshold, totals = max(fewest, len(nodes) // 2 + 1), []
    workflow = _coordinator.SecAggPlusWorkflow(
        1.0, threshold, max_weight=1.0, clipping_range=0.0, quantization_range=1, modulus_range=_MODULI[like.itemsize]
    )
    nothing = FitIns(ndarrays_to_parameters([]), {})

    def keep(_: int, results: list[tuple[Any, FitRes]], failures: object) -> tuple[None, None]:
        total = parameters_to_ndarrays(results[0][1].parameters)[0]
        totals.append((total.astype(like.dtype), {proxy.node_id for proxy, _ in results}))
        return None, None

    strategy = SimpleNamespace(
        configure_fit=lambda *_: [(SimpleNamespace(node_id=node), nothing) for node in nodes], aggregate_fit=keep
    )
    records = {MAIN_CONFIGS_RECORD: ConfigRecord({WorkflowKey.CURRENT_ROUND: 1}), MAIN_PARAMS_RECORD: ArrayRecord()}
    state = SimpleNamespace(config_records=records, array_records=records)
    context = SimpleNamespace(state=state, strategy=strategy, client_manager=SimpleNamespace(num_available=int))
    grid = SimpleNamespace(send_and_receive=lambda sent, timeout: [m for m in exchange(sent) if _fits(m, like)])
    steps = grid, context, _coordinator.WorkflowState()
    # Flower can make up for a node lost after it has shared its keys, but not for one lost before.
    for stage in (workflow.setup_stage, workflow.share_keys_stage):
        if not stage(*steps) or len(steps[2].active_node_ids) < len(nodes):
            return None
    return totals[0] if workflow.collect_masked_vectors_stage(*steps) and workflow.unmask_stage(*steps) else None


def _fits(reply: Message, like: NDArray[Any]) -> bool:
    """numpy would stretch a vector of one number over all the others."""
    try:
        vectors: Any = reply.content.config_records[RECORD_KEY_CONFIGS].get(Key.MASKED_PARAMETERS)
        return vectors is None or [(v.shape, v.dtype) for v in map(bytes_to_ndarray, vectors)] == [
            (like.shape, like.dtype)
        ]
    except (KeyError, TypeError, ValueError):
        return False


class Masker:
    """A site's side of one secure sum after another, with the checks that Flower leaves out."""

    def __init__(self, fewest: int) -> None:
        self._fewest, self._threshold, self._name = fewest, fewest, ""
        self._context = Context(0, 0, {}, RecordDict(), {})

    def answer(
        self, message: Message, name: str, values: NDArray[Any], before_unmasking: Callable[[list[int]], None]
    ) -> tuple[str, RecordDict]:
        """The stage's name, and the reply. `before_unmasking` is told the nodes in the sum, and may refuse."""
        asked: Any = message.content.config_records[RECORD_KEY_CONFIGS]
        stage = asked[Key.STAGE]
        if stage == Stage.SETUP:
            self._name, self._threshold = name, asked[Key.THRESHOLD]
            _require(self._threshold <= asked[Key.SHARE_NUMBER] <= MOST_SITES)
            self._require_enough(range(self._threshold))
            # With half or less, one half of the sites could be asked for a site's seed and the other for its key.
            _require(2 * self._threshold > asked[Key.SHARE_NUMBER])
            _require(asked[Key.MOD_RANGE] == _MODULI[values.itemsize])
        elif stage == Stage.COLLECT_MASKED_VECTORS:
            self._require_enough([*asked[Key.SOURCE_LIST], message.metadata.dst_node_id])
        elif stage == Stage.UNMASK:
            active = asked[Key.ACTIVE_NODE_ID_LIST]
            _require(message.metadata.dst_node_id in active and set(active).isdisjoint(asked[Key.DEAD_NODE_ID_LIST]))
            self._require_enough(active)
            before_unmasking(active)

        def contribute(message: Message, _: Context) -> Message:
            result = FitRes(Status(Code.OK, ""), ndarrays_to_parameters([values]), num_examples=1, metrics={})
            return Message(fitres_to_recorddict(result, keep_input=False), reply_to=message)

        return stage, _site.secaggplus_mod(message, self._context, contribute).content

    def is_under_way(self, message: Message, name: str) -> bool:
        """False for a later step of a sum that began before this site restarted."""
        return name == self._name or message.content.config_records[RECORD_KEY_CONFIGS][Key.STAGE] == Stage.SETUP

    def _require_enough(self, nodes: Sequence[int]) -> None:
        _require(len(set(nodes)) == len(nodes))
        if len(nodes) < max(self._fewest, self._threshold):
            raise Refusal("too-few-sites")


def _require(allowed: bool) -> None:
    if not allowed:
        raise Refusal("bad-instruction")
