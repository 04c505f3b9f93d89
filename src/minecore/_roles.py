from .pictures import Role as Role
from .pictures import roles_in as roles_in
