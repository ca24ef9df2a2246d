"""What can go wrong, sorted by whose fault it is."""


class Declined(Exception):
    """The local player asked for something that cannot be done now."""


class BadRecord(Exception):
    """A record is damaged, forged or too new."""


class BadStore(Exception):
    """Stored rows do not describe a game."""


class Invalid(Exception):
    """Bytes from elsewhere break the protocol. Anyone may have made them, so nobody is accused."""


class Offence(Invalid):
    """A correctly signed message breaks the rules, which its signer must have known."""
