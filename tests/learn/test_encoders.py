"""Encoders as they are published: each one trains, saves, loads and predicts, or is refused before training."""

import json
import os
import shutil
import subprocess
import sys
from types import ModuleType

import pytest
import torch
import transformers
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer, models, pre_tokenizers

import recipe
from recipe.learn.encoder import load_encoder
from recipe.learn.library import name_missing_packages
from recipe.learn.words import SpecialTokens

WORDS = ["biopsy", "Biopsy", "core", "Needle", "Surgery", "resection", "Seen", "scan", "Blood", "on", "."]
SPECIAL = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
VOCABULARY = {word: number for number, word in enumerate([*SPECIAL, *WORDS])}
ROLES = {"bos_token": "<s>", "pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>", "mask_token": "<mask>"}
FEED_FORWARD = {"intermediate_size": 32}
ARCHITECTURES = {
    "bert": FEED_FORWARD,
    "camembert": FEED_FORWARD,
    "xlm-roberta": FEED_FORWARD,
    "distilbert": {"hidden_dim": 32},
    "flaubert": {"pad_index": 1},
    "longformer": FEED_FORWARD | {"attention_window": [4, 8, 8, 16]},
    "deberta-v2": FEED_FORWARD | {"relative_attention": True, "pos_att_type": ["p2c", "c2p"], "conv_kernel_size": 3},
    "modernbert": FEED_FORWARD | {"cls_token_id": 0, "sep_token_id": 2},
    "electra": FEED_FORWARD | {"embedding_size": 8},
    "albert": FEED_FORWARD | {"embedding_size": 8},
    "gpt2": {},
}


def save_tokenizer(folder, without=()):
    """It has bos and eos, and no cls or sep."""
    tokenizer = Tokenizer(models.WordLevel(VOCABULARY, unk_token="<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    roles = {role: token for role, token in ROLES.items() if role not in without}
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, **roles).save_pretrained(folder)


def build(folder, kind="bert", head=transformers.AutoModel, **settings):
    sizes = {"vocab_size": len(VOCABULARY), "hidden_size": 16, "num_hidden_layers": 4, "num_attention_heads": 2}
    ids = {"bos_token_id": 0, "pad_token_id": 1, "eos_token_id": 2}
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(kind, **sizes | ids | ARCHITECTURES[kind] | settings)
    head.from_config(config).save_pretrained(folder)
    save_tokenizer(folder)
    return folder


def change_weights(folder, change):
    weights = {name: weight.clone() for name, weight in load_file(folder / "model.safetensors").items()}
    save_file(change(weights), folder / "model.safetensors", {"format": "pt"})


def change_json(path, **settings):
    path.write_text(json.dumps(json.loads(path.read_text()) | settings))


def train_and_predict(clinic, encoder, **model):
    clinic.recipe["model"] |= {"encoder": str(encoder), "steps": 2, "layers": 3, "fast": False} | model
    site = clinic.write()
    trained = recipe.run(site, clinic.folder / "run")
    predicted = recipe.predict(site, trained.folder / "model", clinic.folder / "predicted")
    assert (predicted.folder / "mentions.parquet").read_bytes() == (trained.folder / "mentions.parquet").read_bytes()
    return trained.folder / "model"


def refusal(clinic, encoder):
    clinic.recipe["model"]["encoder"] = str(encoder)
    labels = []
    with pytest.raises(recipe.RecipeError) as refused:
        recipe.run(clinic.write(), clinic.folder / "run", progress=lambda label, *_: labels.append(label))
    assert not [label for label in labels if "Training" in label]
    return str(refused.value)


@pytest.mark.parametrize("kind", ARCHITECTURES)
def test_each_architecture_is_cut_trained_saved_and_applied(kind, clinic, tmp_path):
    encoder = build(tmp_path / kind, kind)
    model = train_and_predict(clinic, encoder, frozen_layers=1)
    before = load_file(encoder / "model.safetensors")
    after = load_file(model / "encoder" / "model.safetensors")
    changed = [name for name in after if not torch.equal(before[name], after[name])]
    assert changed
    if kind != "albert":  # its layers are one, used several times
        assert transformers.AutoConfig.from_pretrained(model / "encoder").num_hidden_layers == 3
        assert set(changed) <= {name for name in after if ".1." in name or ".2." in name}


@pytest.mark.parametrize("prefix", ["module.", "_orig_mod.", "module._orig_mod.", "model.backbone.", "0.auto_model."])
@pytest.mark.parametrize("head", [transformers.AutoModel, transformers.AutoModelForMaskedLM])
def test_a_prefix_on_the_weights_names_changes_nothing(prefix, head, tmp_path):
    encoder = build(tmp_path, head=head)
    expected = load_encoder(encoder).weights_hash
    change_weights(encoder, lambda weights: {prefix + name: weight for name, weight in weights.items()})
    assert load_encoder(encoder).weights_hash == expected


def test_a_pickled_checkpoint_with_wrappers_inside_its_names_trains_and_packs(clinic, tmp_path):
    encoder = build(tmp_path / "wrapped", "camembert", transformers.AutoModelForMaskedLM)
    expected = load_encoder(encoder).weights_hash
    weights = load_file(encoder / "model.safetensors")
    wrapped = {"module." + name.replace("encoder.", "encoder._orig_mod."): weight for name, weight in weights.items()}
    torch.save(wrapped, encoder / "pytorch_model.bin")
    (encoder / "model.safetensors").unlink()
    train_and_predict(clinic, encoder)
    pack = recipe.pack(clinic.folder / "recipe.yaml", tmp_path / "pack", language="en").parent
    assert load_encoder(pack / "encoder" / "wrapped").weights_hash == expected


QUERY = "encoder.layer.1.attention.self.query.weight"
EMBEDDINGS = "embeddings.word_embeddings.weight"
FAULTS = {
    "other names": (lambda weights: {name.replace("layer", "block"): w for name, w in weights.items()}, "random"),
    "one missing": (lambda weights: {name: w for name, w in weights.items() if name != QUERY}, f"lacks 1 .*{QUERY}"),
    "two models": (
        lambda weights: {f"{role}.{name}": w.clone() for name, w in weights.items() for role in ("teacher", "student")},
        "random",
    ),
    "shape": (lambda weights: weights | {QUERY: torch.ones(8, 16)}, f"{QUERY}, have another shape"),
    "nan": (lambda weights: weights | {QUERY: weights[QUERY].fill_diagonal_(torch.nan)}, f"{QUERY} holds NaN"),
    "infinite": (lambda weights: weights | {QUERY: weights[QUERY].fill_diagonal_(-torch.inf)}, "infinite"),
    "zeros": (lambda weights: weights | {QUERY: weights[QUERY].zero_()}, f"{QUERY} is all zeros"),
    "no embeddings": (lambda weights: weights | {EMBEDDINGS: weights[EMBEDDINGS].zero_()}, "is all zeros"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_weights_that_are_not_the_encoders_are_refused(fault, tmp_path):
    change, cause = FAULTS[fault]
    change_weights(build(tmp_path), change)
    with pytest.raises(recipe.RecipeError, match=cause):
        load_encoder(tmp_path)


def test_empty_token_types_are_healthy(tmp_path):
    name = "embeddings.token_type_embeddings.weight"
    change_weights(build(tmp_path, "camembert"), lambda weights: weights | {name: weights[name].zero_()})
    assert not load_encoder(tmp_path).network.get_parameter(name).any()


@pytest.mark.parametrize(
    ("without", "expected"),
    [
        ((), SpecialTokens(first=0, last=2, mask=4, pad=1)),
        (("pad_token",), SpecialTokens(first=0, last=2, mask=4, pad=2)),
        (("pad_token", "bos_token"), SpecialTokens(first=2, last=2, mask=4, pad=2)),
    ],
)
def test_special_tokens_stand_in_for_those_that_are_missing(without, expected, clinic, tmp_path):
    encoder = build(tmp_path / "encoder")
    save_tokenizer(encoder, without)
    assert load_encoder(encoder).tokenizer.special == expected
    train_and_predict(clinic, encoder)


def test_a_tokenizer_without_a_mask_is_refused(clinic, tmp_path):
    encoder = build(tmp_path / "encoder", "gpt2")
    save_tokenizer(encoder, without=("mask_token", "pad_token"))
    assert "not an encoder with a mask token" in refusal(clinic, encoder)


def test_another_models_tokenizer_is_refused(clinic, tmp_path):
    assert "16 tokens, and its weights have embeddings for 9" in refusal(clinic, build(tmp_path / "e", vocab_size=9))


@pytest.mark.parametrize("kind", [kind for kind in ARCHITECTURES if kind != "flaubert"])
def test_a_folder_without_its_tokenizer_is_refused(kind, tmp_path):
    for path in build(tmp_path, kind).glob("tokenizer*"):
        path.unlink()
    with pytest.raises(recipe.RecipeError, match="does not hold a whole encoder"):
        load_encoder(tmp_path)


def test_a_slow_tokenizer_goes_into_the_model(clinic, tmp_path):
    encoder = build(tmp_path / "encoder", "flaubert")
    for path in encoder.glob("tokenizer*"):
        path.unlink()
    (encoder / "vocab.txt").write_text("\n".join(VOCABULARY))
    transformers.BertJapaneseTokenizer(
        encoder / "vocab.txt", cls_token="</s>", sep_token="</s>", **ROLES
    ).save_pretrained(encoder)
    tokenizer = load_encoder(encoder).tokenizer
    tokens, _ = tokenizer.encode(["Biopsy on 3/4/2020. <mask>"], [[(10, 18)]])
    assert tokens.tolist()[:4] == [VOCABULARY[word] for word in ("Biopsy", "on", "<mask>", ".")]
    assert tokens.tolist().count(tokenizer.special.mask) == 1
    assert tokenizer.special.first == VOCABULARY["<s>"]
    model = train_and_predict(clinic, encoder)
    shutil.rmtree(encoder)
    assert recipe.predict(clinic.write(), model, tmp_path / "without").results.exists()


@pytest.mark.parametrize("method", ["default", "ce"])
def test_passages_fit_an_encoder_with_few_positions(method, clinic, tmp_path):
    clinic.recipe["method"] = method
    clinic.add_note("00000", "long", "2021-03-01", ("a.b.c.d " * 40 + "Seen on 03/04/2020. ") * 4)
    train_and_predict(clinic, build(tmp_path / "encoder", "camembert", max_position_embeddings=64))


def test_an_encoder_that_would_not_load_again_is_refused_before_training(clinic, tmp_path, monkeypatch):
    def cut_without_the_configuration(network, layers):
        del network.encoder.layer[1:]

    monkeypatch.setattr("recipe.learn.transformer.keep_lowest_layers", cut_without_the_configuration)
    assert "does not load with the same answers" in refusal(clinic, build(tmp_path / "encoder"))


def test_packages_that_do_not_suit_each_other_are_named(monkeypatch):
    for name in ("sentencepiece", "google.protobuf"):
        monkeypatch.setitem(sys.modules, name, ModuleType(name))
    monkeypatch.setitem(sys.modules, "sentencepiece.sentencepiece_model_pb2", None)
    with pytest.raises(recipe.RecipeError, match="pip install --upgrade protobuf"):
        name_missing_packages(ValueError("`tiktoken` is required to read a `tiktoken` file."), "lab/camembert")


WITHOUT_PACKAGES = """
import sys
sys.modules.update(dict.fromkeys(["sentencepiece", "sacremoses", "tiktoken", "google.protobuf"]))
from pathlib import Path
from recipe import RecipeError
from recipe.learn.encoder import load_encoder
for source in (Path(sys.argv[1]), Path(sys.argv[2]), "lab/camembert"):
    try:
        load_encoder(source)
    except RecipeError as error:
        print(error)
"""


def test_a_missing_package_is_named_with_its_command(tmp_path):
    in_cache = tmp_path / "hub" / "models--lab--camembert"
    (in_cache / "refs").mkdir(parents=True)
    (in_cache / "refs" / "main").write_text("0" * 40)
    camembert = build(in_cache / "snapshots" / ("0" * 40), "camembert")
    flaubert = build(tmp_path / "flaubert", "flaubert")
    for path in (*camembert.glob("tokenizer*"), *flaubert.glob("tokenizer*")):
        path.unlink()
    (camembert / "sentencepiece.bpe.model").write_bytes(b"\n\x0e\n\x05<unk>")
    (flaubert / "vocab.json").write_text(json.dumps(VOCABULARY))
    (flaubert / "merges.txt").write_text("o n\n")
    offline = os.environ | {"HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1"}
    command = [sys.executable, "-c", WITHOUT_PACKAGES, flaubert, camembert]
    said = subprocess.run(command, env=offline, capture_output=True, text=True, check=True).stdout
    commands = [line.split("`")[1] for line in said.splitlines()]
    assert commands == ["pip install sacremoses", *["pip install sentencepiece protobuf"] * 2]
    assert "huggingface.co" not in said
