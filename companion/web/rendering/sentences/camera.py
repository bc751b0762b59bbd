"""What is said about the camera and the gallery."""

from companion.play.messages import Sentence, counted, text

SENTENCES: dict[str, Sentence] = {
    "device.camera": text("Camera"),
    "camera.restarting": text("The card recogniser has stopped, and is being started again."),
    "camera.failed": text("The camera cannot be read ({cause}). Check its cable."),
    "camera.silent": text("The camera has stopped sending pictures. Check its cable."),
    "camera.no-picture-yet": text("The camera has not sent a picture yet. Check again in a few seconds."),
    "camera.no-usb": text("No USB camera is plugged in."),
    "camera.unplugged": text("The camera is unplugged. Plug it in again."),
    "camera.forbidden": text("The camera may not be opened. Run “sudo usermod -aG video $USER” and log in again."),
    "camera.busy": text("The camera does not open. Close any other program that uses it."),
    "camera.no-file": text("The video {path}, which stands in for the camera, is not there."),
    "camera.not-a-video": text("{path}, which stands in for the camera, is not a video."),
    "camera.no-pi-camera": text("No Pi camera was found. Switch the Pi off, and check the ribbon cable."),
    "camera.rpicam-missing": text("A Pi camera needs rpicam-vid. Run “sudo apt install rpicam-apps-lite”."),
    "camera.rpicam-hung": text("The camera’s program, rpicam-vid, does not answer. Start the Pi again."),
    "camera.rpicam-stopped": text(
        "The camera’s program, rpicam-vid, has stopped ({cause}). Close any other that uses the camera."
    ),
    "camera.fixed-lens": text("This camera has no motor to focus with. If the picture is blurred, turn its lens."),
    "camera.focus-not-found": text("The camera found nothing to focus on. Lay cards out in good light, and tap Focus."),
    "camera.cannot-focus": text("Only a Pi camera that is switched on can be focused from here."),
    "check.camera-focusing": text("The camera is focusing. Check again in a few seconds."),
    "camera.face-down": text("A card that lies face down"),
    "camera.unmarked": text("The camera does not know yet who sits where. Mark each seat’s area under Camera."),
    "camera.no-such-area": text("This game has no such area."),
    "camera.area-too-small": text(
        "That is too small for a card. Drag from one corner of the area to the opposite one."
    ),
    "camera.not-attached": text("That camera is no longer plugged in."),
    "camera.card-gone": text("That card is no longer in view."),
    "camera.picture": counted(
        "The picture is {width} × {height} and shows {n} card; named: {named}.",
        "The picture is {width} × {height} and shows {n} cards; named: {named}.",
    ),
    "camera.picture.too-dark": text("It is too dark. Turn on a lamp over the table."),
    "camera.picture.glare": text("Light glares off the cards. Move the lamp to one side."),
    "camera.picture.out-of-focus": text(
        "The picture is blurred. Lay cards out and tap Focus on the camera’s page, or turn the lens by hand."
    ),
    "camera.picture.cards-too-small": text(
        "The cards are too small to tell apart. Lower the camera, or use one with more pixels."
    ),
    "camera.picture.titles-too-small": text(
        "The cards are too small for their titles to be read, so each must be named once. They are known after that."
    ),
    "camera.picture.no-cards": text("No card is in view. Lay a few face up, so that size and focus can be judged."),
    "check.title.camera": text("Camera"),
    "check.camera-unused": text("Not in use. Switch one on under Camera in the table’s menu, or add --camera."),
    "gallery.replaced": text("The picture is replaced. The gallery can bring the old one back."),
    "gallery.has-picture": text("{card} has a picture already, and this one will replace it."),
    "gallery.no-such-card": text("This game has no card with the id “{card}”."),
    "gallery.no-picture": text("The gallery has no picture of that card."),
    "gallery.learnt": text("The camera knows {card} from now on."),
    "gallery.not-one-card": text("That photo shows several cards. Take one of {card} alone."),
    "gallery.no-card": text("That picture shows no card, so the gallery is left as it was."),
    "gallery.already": text("{card} has a picture already"),
    "gallery.back": text("Card back"),
    "import.several-cards": text("Its name fits several cards. Use the name that the gallery shows."),
    "gallery.bad-id": text("“{card}” cannot be a card’s id, which has only letters, digits and hyphens."),
    "gallery.disk-full": text("The disk is full, so no card can be learnt. The game goes on without that."),
    "gallery.unwritable": text("The gallery {folder} cannot be written ({cause}). The game goes on without that."),
    "import.not-a-zip": text("That file is not a zip archive, or it is damaged."),
    "import.no-pictures": text("There is no JPEG, PNG, WebP or HEIC picture in it."),
    "import.too-many-files": text("That zip holds more files than the limit of {most}."),
    "import.too-much": text("That is more than the limit for one import: {most} pictures, and {gigabytes} GB."),
    "import.no-such-card": text("Its name is not the name of a card."),
    "import.named-twice": text("Another picture has the same name."),
    "import.locked": text("It is damaged, or locked with a password."),
    "import.other-packing": text("It is packed in an unusual way. Zip it again with the usual method, Deflate."),
    "picture.other-format": text("That file is not a JPEG, PNG, WebP or HEIC picture."),
    "picture.damaged": text("That picture is cut short or damaged, so take or copy it again."),
    "picture.too-many-pixels": text("That picture has more than 50 megapixels, so use a smaller one."),
    "picture.too-many-bytes": text("That file is larger than {megabytes} MB, so use a smaller picture."),
    "picture.too-narrow": text("That picture is a strip of {width} × {height} pixels, too narrow to show a card."),
    "recogniser.out-of-memory": text("The card recogniser ran out of memory, so use a smaller picture."),
    "recogniser.crashed-for-memory": text(
        "The system stopped the card recogniser, most likely because memory ran out, so use a smaller picture."
    ),
    "recogniser.crashed": text("The card recogniser stopped unexpectedly, so try again."),
    "recogniser.hung": text("The card recogniser took too long and was stopped, so try again."),
    "recogniser.baffled": text("The card recogniser could not read that picture, so try another."),
    "recogniser.library-missing": text("The card recogniser cannot start, because a library is missing ({cause})."),
}
