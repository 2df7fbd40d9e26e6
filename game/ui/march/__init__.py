"""The March in the window: setting out, the road, its battles and its chronicle."""
