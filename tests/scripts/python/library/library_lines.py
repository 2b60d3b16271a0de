import json
import traceback

try:
    json.loads("{")
except ValueError as error:
    frame = traceback.extract_tb(error.__traceback__)[1]
    print(frame.name, frame.line)
