__all__ = ["UNIT"]
UNIT = "cm"
print("loading", __name__)
