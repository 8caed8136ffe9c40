"""Words for an object that the scene leaves in doubt in; candidates and places to look out.

The scene's encoding says where an object may be. A photograph of it is the second opinion.
"""
