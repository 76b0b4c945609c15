"""A message as Flower stores and sends it: a tree of objects, each named by its hash."""

from flwr.app import Message
from flwr.supercore.inflatable.inflatable_object import (
    get_all_nested_objects,
    get_object_tree,
    iterate_object_tree,
    no_object_id_recompute,
)
from flwr.supercore.inflatable.inflatable_utils import inflate_object_from_contents
from flwr.supercore.object_store import ObjectStore


def put(store: ObjectStore, message: Message) -> None:
    """Give the message its id, and store the objects that the store lacks."""
    with no_object_id_recompute():
        message.metadata.__dict__["_message_id"] = message.object_id
        objects = get_all_nested_objects(message)
        for missing in store.preregister(message.metadata.run_id, get_object_tree(message)):
            store.put(missing, objects[missing].deflate())


def get(store: ObjectStore, envelope: Message) -> Message:
    """The whole message, under the metadata of its envelope, which is what Flower has checked."""
    root = envelope.metadata.message_id
    names = [node.object_id for node in iterate_object_tree(store.get_object_tree(root))]
    message = inflate_object_from_contents(root, {name: store.get(name) or b"" for name in names})
    if not isinstance(message, Message):
        raise TypeError("not a message")
    message.__dict__["_metadata"] = envelope.metadata
    return message
