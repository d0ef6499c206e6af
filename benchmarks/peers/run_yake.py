"""Read records on standard input, and print YAKE's keywords for each.

The one argument holds YAKE's settings as JSON.
"""

import json
import sys

import yake

records = [json.loads(line) for line in sys.stdin]
extractor = yake.KeywordExtractor(lan=records[0]["lang"], top=10, **json.loads(sys.argv[1]))
for record in records:
    keywords = extractor.extract_keywords(f"{record['title']}.\n{record['text']}".lstrip("."))
    print(json.dumps({"id": record["id"], "tags": [{"text": text} for text, _ in keywords]}))
