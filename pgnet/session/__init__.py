"""A running client: joins the protocol to the disk, the network and the bots."""
