"""The Pi's own keys, the pods, the lights and the buzzer."""
