"""Says where this interpreter is and what it reads. Python 2 must get as far as the refusal."""

import os
import site
import sys

VERSION = sys.version_info[:2]
if VERSION < (3, 8):
    sys.exit("older than 3.8")
print("program", sys.executable)
print("version", sys.version.split()[0])
print("user", site.getuserbase())
print("reads", os.path.join(sys.prefix, "pyvenv.cfg"))
print("reads", os.path.join(sys.base_prefix, "lib"))
for folder in sys.path:
    if os.path.realpath(folder) != os.path.realpath("."):
        print("reads", folder)
